package dev.interlock.metrics.internal;

import dev.interlock.finding.Findings;
import dev.interlock.finding.Kind;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The meters of one registry. Each reads a cell, which {@link #update} fills. One thread at a time
 * may call its methods.
 *
 * <p>A composite would give all its members the same timers. So if one of them is for Prometheus,
 * each member gets its timers directly, with the composite's common tags.
 */
final class Meters {
  private static final String PROMETHEUS =
      "io.micrometer.prometheusmetrics.PrometheusMeterRegistry";

  private record Gauged(Level level, String label) {}

  private final String prefix;
  private final MeterRegistry registry;
  private final Registrar registrar;
  private final boolean timersByMember;
  private final IdentityHashMap<MeterRegistry, Timers> timers = new IdentityHashMap<>();
  private final Map<Gauged, AtomicReference<Double>> levels = new HashMap<>();
  private Tags commonTags = Tags.empty();

  Meters(String prefix, MeterRegistry registry) {
    this.prefix = prefix + ".";
    this.registry = registry;
    this.registrar = new Registrar(registry);
    this.timersByMember = registry instanceof CompositeMeterRegistry
        && members(registry).stream().anyMatch(Meters::isPrometheus);
    for (Kind kind : Kind.values()) {
      registrar
          .add(FunctionCounter.builder(this.prefix + Names.FINDINGS, kind, Meters::count)
              .description(Names.FINDINGS_HELP)
              .tag("kind", kind.id())::register)
          .filter(counter -> timersByMember)
          .ifPresent(counter -> commonTags = addedTags(counter));
    }
  }

  /** Publishes the readings, and registers a meter for each that is new. */
  void update(Readings readings) {
    for (MeterRegistry target : timersByMember ? members(registry) : List.of(registry)) {
      timers.computeIfAbsent(target, this::timersIn).update(readings);
    }
    for (Level level : Level.values()) {
      readings
          .level(level)
          .keySet()
          .forEach(label -> levels.computeIfAbsent(new Gauged(level, label), this::gauge));
    }
    levels.forEach((key, cell) -> cell.set(readings.level(key.level).getOrDefault(key.label, 0.0)));
  }

  /** Takes every meter out of the registry. */
  void remove() {
    timers.values().forEach(Timers::remove);
    registrar.removeAll();
  }

  /** Returns whether both have meters of the same names in some registry. */
  boolean overlaps(Meters other) {
    return prefix.equals(other.prefix)
        && !Collections.disjoint(members(registry), members(other.registry));
  }

  private Timers timersIn(MeterRegistry target) {
    return isPrometheus(target)
        ? PrometheusTimers.of(target, prefix, commonTags)
        : new FunctionTimers(target, prefix, commonTags);
  }

  private AtomicReference<Double> gauge(Gauged key) {
    AtomicReference<Double> cell = new AtomicReference<>(0.0);
    registrar.add(Gauge.builder(prefix + key.level.id, cell::get)
        .description(key.level.help)
        .baseUnit(key.level.inSeconds ? "seconds" : null)
        .tag(key.level.label, key.label)::register);
    return cell;
  }

  private static List<MeterRegistry> members(MeterRegistry registry) {
    return registry instanceof CompositeMeterRegistry composite
        ? composite.getRegistries().stream()
            .flatMap(member -> members(member).stream())
            .toList()
        : List.of(registry);
  }

  private static boolean isPrometheus(MeterRegistry registry) {
    try {
      Class<?> type = Class.forName(PROMETHEUS);
      // It may be on the class path while this is a module.
      Meters.class.getModule().addReads(type.getModule());
      return type.isInstance(registry);
    } catch (ClassNotFoundException | NoClassDefFoundError absent) {
      return false;
    }
  }

  /** A registry does not tell its common tags, but it adds them to each meter. */
  private static Tags addedTags(Meter counter) {
    return Tags.of(counter.getId().getTags().stream()
        .filter(tag -> !tag.getKey().equals("kind"))
        .toList());
  }

  private static double count(Kind kind) {
    return (double) Findings.count(kind);
  }
}
