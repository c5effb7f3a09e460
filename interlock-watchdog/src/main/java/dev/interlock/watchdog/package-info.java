/** Finds hangs from inside a process, answers health checks, and keeps the evidence. */
@NullMarked
package dev.interlock.watchdog;

import org.jspecify.annotations.NullMarked;
