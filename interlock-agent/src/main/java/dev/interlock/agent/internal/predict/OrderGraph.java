package dev.interlock.agent.internal.predict;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.Dependency;
import dev.interlock.agent.internal.track.LockNode;
import dev.interlock.internal.Cycles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Which lock was requested under which, by instance, in bounded memory. */
final class OrderGraph {
  private static final int MAX_PER_SITE_PAIR = 2048;

  private final int capacity;
  private final IdentityHashMap<Dependency, Edge> edges = new IdentityHashMap<>();
  private final Map<Long, List<Edge>> bySitePair = new HashMap<>();
  private final Map<LockNode, List<Edge>> byHeld = new HashMap<>();
  private final Map<LockNode, List<Edge>> writers = new HashMap<>();

  OrderGraph(int capacity) {
    this.capacity = capacity;
  }

  /** Returns the edge of a dependency, adding it if it is new. */
  Edge edge(Dependency dependency) {
    Edge edge = edges.get(dependency);
    if (edge == null) {
      edge = new Edge(dependency);
      bySitePair
          .computeIfAbsent(dependency.sitePair(), pair -> new ArrayList<>())
          .add(edge);
      index(edge);
    }
    return edge;
  }

  private void index(Edge edge) {
    Dependency dependency = edge.dependency;
    edges.put(dependency, edge);
    for (int i = 0; i < dependency.held(); i++) {
      List<Edge> holders = byHeld.computeIfAbsent(dependency.locks[i], lock -> new ArrayList<>(2));
      if (holders.isEmpty() || holders.get(holders.size() - 1) != edge) {
        holders.add(edge);
      }
    }
    long wanted = dependency.wantedAccess();
    if (Access.favoursWriters(wanted) && !Access.isShared(wanted)) {
      writers.computeIfAbsent(dependency.wanted(), lock -> new ArrayList<>(2)).add(edge);
    }
  }

  List<Edge> holding(LockNode lock) {
    return byHeld.getOrDefault(lock, List.of());
  }

  List<Edge> writing(LockNode lock) {
    return writers.getOrDefault(lock, List.of());
  }

  /** Returns, for each lock on a cycle that {@code roots} reach, a token of its component. */
  Map<LockNode, Object> components(Collection<LockNode> roots) {
    Map<LockNode, Object> components = new HashMap<>();
    for (List<LockNode> component : Cycles.components(roots, this::successors)) {
      component.forEach(lock -> components.put(lock, component));
    }
    return components;
  }

  private Iterable<LockNode> successors(LockNode lock) {
    return holding(lock).stream().map(edge -> edge.dependency.wanted()).toList();
  }

  /** Drops obsolete edges, and then the oldest of the sites that have the most. */
  void prune(Consumer<Dependency> dropped) {
    int before = edges.size();
    for (List<Edge> ofPair : bySitePair.values()) {
      ofPair.removeIf(edge -> edge.isObsolete() && drop(edge, dropped));
    }
    for (int limit = MAX_PER_SITE_PAIR;
        limit > 0;
        limit = edges.size() > capacity ? limit / 2 : 0) {
      for (List<Edge> ofPair : bySitePair.values()) {
        List<Edge> oldest = ofPair.subList(0, Math.max(0, ofPair.size() - limit));
        oldest.forEach(edge -> drop(edge, dropped));
        oldest.clear();
      }
    }
    if (edges.size() < before) {
      byHeld.clear();
      writers.clear();
      bySitePair.values().removeIf(List::isEmpty);
      bySitePair.values().forEach(ofPair -> ofPair.forEach(this::index));
    }
  }

  private boolean drop(Edge edge, Consumer<Dependency> dropped) {
    dropped.accept(edge.dependency);
    return edges.remove(edge.dependency) != null;
  }

  int size() {
    return edges.size();
  }
}
