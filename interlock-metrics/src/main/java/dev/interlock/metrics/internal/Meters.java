package dev.interlock.metrics.internal;

import dev.interlock.finding.Findings;
import dev.interlock.finding.Kind;
import dev.interlock.internal.Log;
import dev.interlock.internal.lock.Histogram;
import dev.interlock.internal.lock.LockSeries;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * The meters of one registry. Each reads a cell, which {@link #update} fills.
 *
 * <p>Micrometer has no histogram that is read from a function. So a histogram is a function timer
 * and, as Micrometer itself writes buckets, cumulative gauges named {@code .histogram} with the tag
 * {@code le}.
 */
public final class Meters {
  private record Gauged(Level level, String label) {}

  private final String prefix;
  private final MeterRegistry registry;
  private final List<Meter> registered = new ArrayList<>();
  private final Map<Readings.Key, AtomicReference<LockSeries>> series = new HashMap<>();
  private final Map<Gauged, AtomicReference<Double>> levels = new HashMap<>();
  private boolean warned;
  private boolean removed;

  public Meters(String prefix, MeterRegistry registry) {
    this.prefix = prefix + ".";
    this.registry = registry;
    for (Kind kind : Kind.values()) {
      register(() -> FunctionCounter.builder(this.prefix + Names.FINDINGS, kind, Meters::count)
          .description(Names.FINDINGS_HELP)
          .tag("kind", kind.id())
          .register(registry));
    }
  }

  /** Publishes the readings, and registers a meter for each that is new. */
  public synchronized void update(Readings readings) {
    if (removed || registry.isClosed()) {
      return;
    }
    readings
        .seriesByLabels()
        .forEach((key, latest) ->
            series.computeIfAbsent(key, unused -> histograms(key, latest)).set(latest));
    for (Level level : Level.values()) {
      readings
          .level(level)
          .keySet()
          .forEach(label -> levels.computeIfAbsent(new Gauged(level, label), this::gauge));
    }
    levels.forEach((key, cell) -> cell.set(readings.level(key.level).getOrDefault(key.label, 0.0)));
  }

  /** Takes every meter out of the registry, for good. */
  public synchronized void remove() {
    removed = true;
    registered.forEach(registry::remove);
    registered.clear();
  }

  private AtomicReference<LockSeries> histograms(Readings.Key key, LockSeries first) {
    AtomicReference<LockSeries> cell = new AtomicReference<>(first);
    Tags tags =
        Tags.of("lock", key.lock(), "site", key.site(), "mode", key.mode().id());
    for (Timing timing : Timing.values()) {
      Supplier<Histogram.Values> values = () -> timing.of(Objects.requireNonNull(cell.get()));
      // The registry refers weakly to the object of a function, and this class keeps each cell.
      register(() -> FunctionTimer.builder(
              prefix + timing.id,
              cell,
              unused -> values.get().count(),
              unused -> (double) values.get().sumNanos(),
              TimeUnit.NANOSECONDS)
          .description(timing.help)
          .tags(tags)
          .register(registry));
      for (int bucket = 0; bucket <= Histogram.BOUNDS.size(); bucket++) {
        int last = bucket;
        register(() -> Gauge.builder(
                prefix + timing.id + ".histogram", () -> upTo(values.get(), last))
            .description(timing.help + ", counted up to each bound in seconds")
            .tags(tags.and("le", bound(last)))
            .register(registry));
      }
    }
    return cell;
  }

  private AtomicReference<Double> gauge(Gauged key) {
    AtomicReference<Double> cell = new AtomicReference<>(0.0);
    register(() -> Gauge.builder(prefix + key.level.id, cell::get)
        .description(key.level.help)
        .baseUnit(key.level.inSeconds ? "seconds" : null)
        .tag(key.level.label, key.label)
        .register(registry));
    return cell;
  }

  /** One meter that a filter or a clash of names refuses must not cost the others. */
  private void register(Supplier<Meter> meter) {
    try {
      registered.add(meter.get());
    } catch (RuntimeException refused) {
      if (!warned) {
        warned = true;
        Log.warn("A registry refused a meter that begins with " + prefix + ": " + refused);
      }
    }
  }

  private static double count(Kind kind) {
    return (double) Findings.count(kind);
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
