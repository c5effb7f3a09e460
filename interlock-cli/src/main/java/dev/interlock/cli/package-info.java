/** The {@code interlock} command. Not an API. */
@NullMarked
package dev.interlock.cli;

import org.jspecify.annotations.NullMarked;
