/** The explorer beside Fray and Lincheck, on the same scenarios. */
@NullMarked
package dev.interlock.benchmarks.explorer;

import org.jspecify.annotations.NullMarked;
