package dev.interlock.metrics.internal;

import dev.interlock.internal.Log;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.noop.NoopMeter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Adds meters to one registry, and remembers them for removal. */
final class Registrar {
  private final MeterRegistry registry;
  private final List<Meter> added = new ArrayList<>();
  private boolean warned;

  Registrar(MeterRegistry registry) {
    this.registry = registry;
  }

  /**
   * Returns the meter that the registry keeps, which is an earlier one if its filters give both one
   * id. It is empty if the registry refuses, which must not cost the other meters.
   */
  Optional<Meter> add(Function<MeterRegistry, Meter> registration) {
    try {
      Meter meter = registration.apply(registry);
      if (meter instanceof NoopMeter) {
        return Optional.empty();
      }
      added.add(meter);
      return Optional.of(meter);
    } catch (RuntimeException refused) {
      warnOnce(refused);
      return Optional.empty();
    }
  }

  void warnOnce(RuntimeException refused) {
    if (!warned) {
      warned = true;
      Log.warn("A registry refused one of Interlock's meters: " + refused);
    }
  }

  void removeAll() {
    added.forEach(registry::remove);
    added.clear();
  }
}
