package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.effect.Summary.Link;
import dev.interlock.check.internal.program.LockId;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The locks that every known caller holds when it enters a method. Such a lock makes an inner
 * acquisition a harmless re-entry, and keeps apart two paths that would otherwise form a cycle.
 */
public final class Gates {
  private static final int MAX_GATES = 16;

  private final Map<Method, Summary> summaries;
  private final Map<Summary, Set<Object>> onEntry = new HashMap<>();

  Gates(Map<Method, Summary> summaries, Collection<Summary> all) {
    this.summaries = summaries;
    Deque<Summary> changed = new ArrayDeque<>();
    for (Summary summary : all) {
      if (summary.callers.stream().allMatch(Link::isDetached)) {
        onEntry.put(summary, Set.of());
        changed.add(summary);
      }
    }
    for (Summary caller = changed.poll(); caller != null; caller = changed.poll()) {
      for (Link link : caller.callees) {
        if (link.isDetached()) {
          continue;
        }
        Effect via = link.via();
        Set<Object> held =
            with(onEntry.getOrDefault(caller, Set.of()), via == null ? List.of() : via.held());
        Set<Object> before = onEntry.get(link.callee());
        if (before == null || !held.containsAll(before)) {
          Set<Object> common = new HashSet<>(held);
          common.retainAll(before == null ? held : before);
          onEntry.put(link.callee(), common.isEmpty() ? Set.of() : common);
          changed.add(link.callee());
        }
      }
    }
  }

  /**
   * Returns the {@link LockId#node}s that are held at an effect, by its method or by all callers.
   */
  public Set<Object> at(Effect effect) {
    return with(around(effect), effect.held());
  }

  /** Returns the nodes that all callers of an effect's method hold. */
  public Set<Object> around(Effect effect) {
    return onEntry.getOrDefault(summaries.get(effect.chain().first().method()), Set.of());
  }

  private static Set<Object> with(Set<Object> outer, List<Hold> held) {
    if (held.isEmpty() || outer.size() >= MAX_GATES) {
      return outer;
    }
    Set<Object> all = new HashSet<>(outer);
    for (Hold hold : held) {
      LockId id = hold.take().id();
      if (id != null) {
        all.add(id.node());
      }
    }
    return all;
  }
}
