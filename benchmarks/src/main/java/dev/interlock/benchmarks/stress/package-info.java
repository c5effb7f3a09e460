/** jcstress tests of the shipped classes, one race each. */
@NullMarked
package dev.interlock.benchmarks.stress;

import org.jspecify.annotations.NullMarked;
