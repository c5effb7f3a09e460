/** What a snapshot and a large thread dump cost. */
@NullMarked
package dev.interlock.benchmarks.diagnosis;

import org.jspecify.annotations.NullMarked;
