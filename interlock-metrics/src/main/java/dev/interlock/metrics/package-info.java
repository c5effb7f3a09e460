/** Lock and hang metrics, for the Prometheus client or for Micrometer. */
@NullMarked
package dev.interlock.metrics;

import org.jspecify.annotations.NullMarked;
