/** The commands that read bytecode: {@code check} and {@code sites}. */
@NullMarked
package dev.interlock.cli.check;

import org.jspecify.annotations.NullMarked;
