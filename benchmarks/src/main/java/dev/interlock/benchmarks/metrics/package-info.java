/** A scrape, beside the same series in the plain Prometheus client and in Micrometer. */
@NullMarked
package dev.interlock.benchmarks.metrics;

import org.jspecify.annotations.NullMarked;
