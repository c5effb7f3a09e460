/** What a package needs to declare its rows and to measure them. Start at {@code Row}. */
@NullMarked
package dev.interlock.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
