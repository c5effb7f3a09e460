/** The watch command: a watchdog outside the process. */
@NullMarked
package dev.interlock.cli.watch;

import org.jspecify.annotations.NullMarked;
