package dev.interlock.metrics.internal;

import dev.interlock.internal.lock.Histogram;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.List;
import java.util.stream.Stream;

/** Puts figures into the Prometheus client's model. */
public final class DataPoints {
  private static final List<Double> BOUNDS = Stream.concat(
          Histogram.BOUNDS.stream(), Stream.of(Double.POSITIVE_INFINITY))
      .toList();

  private DataPoints() {}

  public static HistogramDataPointSnapshot histogram(Labels labels, Histogram.Values values) {
    return HistogramDataPointSnapshot.builder()
        .labels(labels)
        .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS, values.counts()))
        .sum(values.sumNanos() / 1e9)
        .build();
  }
}
