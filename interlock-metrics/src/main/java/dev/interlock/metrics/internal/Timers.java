package dev.interlock.metrics.internal;

import dev.interlock.internal.lock.Histogram;
import dev.interlock.internal.lock.LockSeries;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The wait and hold times in one registry. Micrometer has no histogram that is read from a
 * function, so each subclass has a way of its own to show the buckets.
 *
 * <p>A filter that drops a tag gives several series one meter. A registry would show only the
 * first, so each meter reads the sum of its series.
 */
abstract class Timers {
  final Registrar registrar;

  /** A registry refers weakly to what a meter reads, so this is what keeps each sum. */
  final Map<Meter.Id, Sum> sums = new ConcurrentHashMap<>();

  private final String prefix;
  private final Tags commonTags;
  private final Map<Readings.Key, AtomicReference<LockSeries>> series = new HashMap<>();

  Timers(MeterRegistry registry, String prefix, Tags commonTags) {
    this.registrar = new Registrar(registry);
    this.prefix = prefix;
    this.commonTags = commonTags;
  }

  /** Registers the meter that shows a sum. */
  abstract Optional<Meter> register(String name, Tags tags, Sum sum);

  void update(Readings readings) {
    readings
        .seriesByLabels()
        .forEach((key, latest) ->
            series.computeIfAbsent(key, unused -> add(key, latest)).set(latest));
    sums.values().forEach(Sum::refresh);
  }

  void remove() {
    registrar.removeAll();
  }

  private AtomicReference<LockSeries> add(Readings.Key key, LockSeries first) {
    AtomicReference<LockSeries> cell = new AtomicReference<>(first);
    Tags tags = commonTags.and(
        "lock", key.lock(), "site", key.site(), "mode", key.mode().id());
    for (Timing timing : Timing.values()) {
      Sum fresh = new Sum(timing);
      register(prefix + timing.id, tags, fresh)
          .map(meter -> sums.computeIfAbsent(meter.getId(), unused -> fresh))
          .ifPresent(sum -> sum.cells.add(cell));
    }
    return cell;
  }

  /** One timing of the series that share a meter. */
  static final class Sum {
    private static final Histogram.Values NONE =
        new Histogram.Values(Collections.nCopies(Histogram.BOUNDS.size() + 1, 0L), 0, 0);

    final Timing timing;
    private final List<AtomicReference<LockSeries>> cells = new ArrayList<>();
    private volatile Histogram.Values values = NONE;

    private Sum(Timing timing) {
      this.timing = timing;
    }

    Histogram.Values values() {
      return values;
    }

    private void refresh() {
      values = cells.stream()
          .map(AtomicReference::get)
          .map(timing::of)
          .reduce(Histogram.Values::plus)
          .orElse(NONE);
    }
  }
}
