/** Runs the benchmarks. Not a library. */
@NullMarked
package dev.interlock.benchmarks;

import org.jspecify.annotations.NullMarked;
