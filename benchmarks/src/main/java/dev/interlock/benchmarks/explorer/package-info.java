/** The explorer, alone and beside Fray and Lincheck. */
@NullMarked
package dev.interlock.benchmarks.explorer;

import org.jspecify.annotations.NullMarked;
