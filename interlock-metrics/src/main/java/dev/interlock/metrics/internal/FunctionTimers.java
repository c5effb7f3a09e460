package dev.interlock.metrics.internal;

import dev.interlock.internal.lock.Histogram;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Shows a histogram as a function timer and, as Micrometer itself writes buckets, cumulative gauges
 * named {@code .histogram} with the tag {@code le}.
 */
final class FunctionTimers extends Timers {
  FunctionTimers(MeterRegistry registry, String prefix, Tags commonTags) {
    super(registry, prefix, commonTags);
  }

  @Override
  Optional<Meter> register(String name, Tags tags, Sum sum) {
    Optional<Meter> timer = registrar.add(FunctionTimer.builder(
            name,
            sum,
            read -> read.values().count(),
            read -> (double) read.values().sumNanos(),
            TimeUnit.NANOSECONDS)
        .description(sum.timing.help)
        .tags(tags)::register);
    if (timer.isPresent() && !sums.containsKey(timer.get().getId())) {
      for (int bucket = 0; bucket <= Histogram.BOUNDS.size(); bucket++) {
        int last = bucket;
        registrar.add(Gauge.builder(name + ".histogram", () -> upTo(sum.values(), last))
            .description(sum.timing.help + ", counted up to each bound in seconds")
            .tags(tags.and("le", bound(last)))::register);
      }
    }
    return timer;
  }

  private static long upTo(Histogram.Values values, int bucket) {
    return values.counts().subList(0, bucket + 1).stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  private static String bound(int bucket) {
    return bucket == Histogram.BOUNDS.size()
        ? "+Inf"
        : BigDecimal.valueOf(Histogram.BOUNDS.get(bucket)).stripTrailingZeros().toPlainString();
  }
}
