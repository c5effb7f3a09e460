/** Colour and progress, for a person at a terminal. */
@NullMarked
package dev.interlock.cli.terminal;

import org.jspecify.annotations.NullMarked;
