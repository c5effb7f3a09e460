/** What the watchdog costs, and how soon it reports. */
@NullMarked
package dev.interlock.benchmarks.watchdog;

import org.jspecify.annotations.NullMarked;
