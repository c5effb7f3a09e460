/** What the watchdog and its report cost. */
@NullMarked
package dev.interlock.benchmarks.watchdog;

import org.jspecify.annotations.NullMarked;
