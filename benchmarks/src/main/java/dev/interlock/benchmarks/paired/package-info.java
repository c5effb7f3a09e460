/** Compares the throughput of two JVMs that take turns. */
@NullMarked
package dev.interlock.benchmarks.paired;

import org.jspecify.annotations.NullMarked;
