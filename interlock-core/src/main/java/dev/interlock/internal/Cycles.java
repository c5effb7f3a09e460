package dev.interlock.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The cycle search of every order graph and wait graph. A graph is given by its successor function,
 * and its nodes are compared with {@code equals}, so they must be Interlock's own objects. Both
 * searches take linear time and do not recurse.
 */
public final class Cycles {
  private Cycles() {}

  /** Returns a shortest cycle through {@code start}, beginning with it, or an empty list. */
  public static <N> List<N> through(
      N start, Function<? super N, ? extends Iterable<? extends N>> successors) {
    Map<N, N> reachedFrom = new HashMap<>();
    Deque<N> frontier = new ArrayDeque<>();
    for (N node = start; node != null; node = frontier.poll()) {
      for (N next : successors.apply(node)) {
        if (next.equals(start)) {
          List<N> cycle = new ArrayList<>();
          for (N step = node; step != null; step = reachedFrom.get(step)) {
            cycle.add(step);
          }
          Collections.reverse(cycle);
          return cycle;
        }
        if (reachedFrom.putIfAbsent(next, node) == null) {
          frontier.add(next);
        }
      }
    }
    return List.of();
  }

  /**
   * Returns the strongly connected components that hold a cycle, among all that {@code roots}
   * reach.
   */
  public static <N> List<List<N>> components(
      Iterable<? extends N> roots,
      Function<? super N, ? extends Iterable<? extends N>> successors) {
    List<List<N>> found = new ArrayList<>();
    Map<N, Visit<N>> visits = new HashMap<>();
    Deque<Visit<N>> path = new ArrayDeque<>();
    List<Visit<N>> unassigned = new ArrayList<>();
    Function<N, Visit<N>> enter = node -> {
      Visit<N> visit =
          new Visit<>(node, unassigned.size(), successors.apply(node).iterator());
      path.push(visit);
      unassigned.add(visit);
      return visit;
    };
    for (N root : roots) {
      visits.computeIfAbsent(root, enter);
      while (!path.isEmpty()) {
        Visit<N> visit = path.element();
        if (visit.successors.hasNext()) {
          Visit<N> next = visits.computeIfAbsent(visit.successors.next(), enter);
          visit.loops |= next == visit;
          visit.lowest = Math.min(visit.lowest, next.lowest);
          continue;
        }
        path.pop();
        if (visit.lowest < visit.position) {
          path.element().lowest = Math.min(path.element().lowest, visit.lowest);
          continue;
        }
        List<Visit<N>> component = unassigned.subList(visit.position, unassigned.size());
        if (component.size() > 1 || visit.loops) {
          found.add(component.stream().map(member -> member.node).toList());
        }
        component.forEach(member -> member.lowest = Integer.MAX_VALUE);
        component.clear();
      }
    }
    return found;
  }

  /**
   * A node in Tarjan's search: its position among the unassigned nodes, and the lowest that it
   * reaches.
   */
  private static final class Visit<N> {
    final N node;
    final int position;
    final Iterator<? extends N> successors;
    int lowest;
    boolean loops;

    Visit(N node, int position, Iterator<? extends N> successors) {
      this.node = node;
      this.position = position;
      this.successors = successors;
      this.lowest = position;
    }
  }
}
