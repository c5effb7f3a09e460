package dev.interlock.metrics.internal;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/*
 * Overview. A registry keeps one meter for each id, whoever registers it, and whoever removes it
 * removes it for all. So binders of one prefix and registry share a binding, which the last of them
 * ends. Bindings may still meet in the members of a composite; when one of those ends, the others
 * register their meters afresh.
 *
 * Everything here is guarded by the class's monitor. Readings are taken under it too, so that one
 * binder cannot publish older figures after another's newer ones.
 */
/** The meters of one prefix in one registry, for as long as any binder wants them. */
public final class Binding {
  private static final List<Binding> OPEN = new ArrayList<>();

  private final String prefix;
  private final MeterRegistry registry;
  private Meters meters;
  private int binders;

  private Binding(String prefix, MeterRegistry registry) {
    this.prefix = prefix;
    this.registry = registry;
    this.meters = new Meters(prefix, registry);
  }

  /** Returns the binding, which the caller must {@link #leave} once. */
  public static synchronized Binding join(String prefix, MeterRegistry registry) {
    Binding binding = OPEN.stream()
        .filter(open -> open.prefix.equals(prefix) && open.registry.equals(registry))
        .findAny()
        .orElseGet(() -> new Binding(prefix, registry));
    if (binding.binders++ == 0) {
      OPEN.add(binding);
    }
    return binding;
  }

  /** Removes the meters, unless another binder still wants them. */
  public static synchronized void leave(Binding binding) {
    if (--binding.binders > 0) {
      return;
    }
    OPEN.remove(binding);
    List<Binding> harmed = entangledWith(binding);
    binding.meters.remove();
    harmed.forEach(other -> other.meters.remove());
    harmed.forEach(other -> other.meters = new Meters(other.prefix, other.registry));
    refresh(harmed);
  }

  /** Brings the bindings' meters up to date. */
  public static synchronized void refresh(Collection<Binding> bindings) {
    if (!bindings.isEmpty()) {
      Readings readings = Readings.take();
      bindings.forEach(binding -> binding.meters.update(readings));
    }
  }

  /** Returns the open bindings that share meters with this one, or with one that does. */
  private static List<Binding> entangledWith(Binding first) {
    List<Binding> found = new ArrayList<>(List.of(first));
    for (int i = 0; i < found.size(); i++) {
      for (Binding other : OPEN) {
        if (!found.contains(other) && other.meters.overlaps(found.get(i).meters)) {
          found.add(other);
        }
      }
    }
    return found.subList(1, found.size());
  }
}
