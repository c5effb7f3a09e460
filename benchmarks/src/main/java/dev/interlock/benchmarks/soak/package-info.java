/**
 * Long trials: the example under load for half an hour, and the watchdog among a million threads.
 */
@NullMarked
package dev.interlock.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
