package dev.interlock.benchmarks.metrics;

import static dev.interlock.internal.lock.Histogram.BOUNDS;

import dev.interlock.lock.Mutex;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The same series, two histograms and three gauges for each lock, made in each of three ways. */
final class Series {
  private static final String SITE = Series.class.getName() + ".useLocks";
  private static final List<String> HISTOGRAMS = List.of("wait", "hold");
  private static final List<String> GAUGES =
      List.of("oldest_wait_seconds", "oldest_hold_seconds", "waiters");

  private Series() {}

  static String lock(int index) {
    return "partition-" + index + "-log";
  }

  static void useLocks(int locks) {
    for (int i = 0; i < locks; i++) {
      Mutex.of(lock(i), "").run(value -> {});
    }
  }

  static void register(PrometheusRegistry registry, int locks) {
    for (String name : HISTOGRAMS) {
      Histogram histogram = Histogram.builder()
          .name("interlock_lock_" + name + "_seconds")
          .labelNames("lock", "mode", "site")
          .classicOnly()
          .classicUpperBounds(BOUNDS.stream().mapToDouble(Double::doubleValue).toArray())
          .withoutExemplars()
          .register(registry);
      IntStream.range(0, locks)
          .forEach(i -> histogram.labelValues(lock(i), "exclusive", SITE).observe(1e-6));
    }
    for (String name : GAUGES) {
      Gauge gauge =
          Gauge.builder().name("interlock_lock_" + name).labelNames("lock").register(registry);
      IntStream.range(0, locks).forEach(i -> gauge.labelValues(lock(i)).set(0));
    }
  }

  static void register(MeterRegistry registry, int locks) {
    Duration[] bounds = BOUNDS.stream()
        .map(seconds -> Duration.ofNanos(Math.round(seconds * 1e9)))
        .toArray(Duration[]::new);
    for (int i = 0; i < locks; i++) {
      for (String name : HISTOGRAMS) {
        Timer.builder("interlock.lock." + name)
            .tags("lock", lock(i), "mode", "exclusive", "site", SITE)
            .serviceLevelObjectives(bounds)
            .register(registry)
            .record(1, TimeUnit.MICROSECONDS);
      }
      for (String name : GAUGES) {
        io.micrometer.core.instrument.Gauge.builder("interlock.lock." + name, () -> 0)
            .tag("lock", lock(i))
            .register(registry);
      }
    }
  }
}
