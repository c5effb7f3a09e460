/** What points, gates and Notify cost. */
@NullMarked
package dev.interlock.benchmarks.point;

import org.jspecify.annotations.NullMarked;
