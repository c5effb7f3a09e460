/** The {@code diagnose} command. */
@NullMarked
package dev.interlock.cli.diagnose;

import org.jspecify.annotations.NullMarked;
