package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.internal.Cap;
import dev.interlock.internal.Cycles;
import java.util.List;

/*
 * Overview. An edge A -> B means that a lock of class B was waited for while one of class A was held. An edge that goes
 * against a declared order, or would close a cycle, is reported each time and kept out of the graph. Any other is
 * checked once, and is then a bit in B that the fast path tests.
 *
 * A path continues from a wanted class to each held class of that name that can block it. A reader blocks a reader
 * only by way of a queued writer, so a cycle of readers is reported when, and if, its last missing writer turns up.
 *
 * Search and insertion share GRAPH: otherwise A -> B and B -> A could both pass at the same moment. It is a leaf.
 */
final class OrderGraph {
  private static final int MAX_EDGES = 32_768;
  private static final int KEPT_FRAMES = 16;
  private static final Object GRAPH = new Object();
  private static final Cap EDGE_CAP = new Cap(
      MAX_EDGES,
      "pairs of nested lock names. The order of further pairs is checked only where it is declared.");

  private OrderGraph() {}

  /** One nesting, with the thread that first did it. */
  static final class Edge {
    final LockClass held;
    final LockClass wanted;
    final Participant witness;

    Edge(LockClass held, LockClass wanted, Participant witness) {
      this.held = held;
      this.wanted = wanted;
      this.witness = witness;
    }
  }

  /**
   * Checks a wait for a lock of class {@code wanted} under everything that the thread holds but
   * {@code exemptId}.
   */
  static void check(Holder me, LockClass wanted, long exemptId) {
    if (!knowsMode(wanted)) {
      checkFirstWriter(me, wanted);
    }
    List<Location> stack = null; // Shared by all the edges that this acquisition teaches.
    for (int i = me.depth() - 1; i >= 0; i--) {
      Hold hold = me.hold(i);
      if (wanted.isSafeUnder(hold.typeId) || hold.lockId == exemptId) {
        continue;
      }
      LockClass held = hold.type();
      if (held.name.isRankedBelow(wanted.name)) {
        OrderFaults.againstDeclaredOrder(me, hold, wanted);
        continue;
      }
      List<Edge> cycle = held.refused.getOrDefault(wanted, List.of());
      if (cycle.isEmpty() && isNew(held, wanted)) {
        stack = stack != null ? stack : LockFaults.stack(me, KEPT_FRAMES);
        cycle =
            learn(new Edge(held, wanted, LockFaults.participant(me, List.of(hold), wanted, stack)));
      }
      if (!cycle.isEmpty()) {
        OrderFaults.closingCycle(me, hold, cycle);
      } else if (held.name != wanted.name) {
        // Locks of one name stay off the fast path, which cannot tell a second instance from a
        // re-entry.
        wanted.markSafeUnder(held.id);
      }
    }
  }

  /** Returns false for the first writer of a name, which needs a check whatever it holds. */
  static boolean knowsMode(LockClass wanted) {
    return wanted.name.written || wanted.isShared();
  }

  private static boolean isNew(LockClass held, LockClass wanted) {
    return !held.edges.containsKey(wanted)
        && held.name != LockName.OTHER
        && wanted.name != LockName.OTHER
        && !EDGE_CAP.isPassed();
  }

  /** Adds an edge, or returns the cycle that it would close, starting with it. */
  private static List<Edge> learn(Edge edge) {
    synchronized (GRAPH) {
      List<Edge> known = edge.held.refused.get(edge.wanted);
      if (known != null) {
        return known;
      }
      if (edge.held.edges.containsKey(edge.wanted) || !EDGE_CAP.admit()) {
        return List.of();
      }
      List<Edge> cycle = cycleThrough(edge);
      if (cycle.isEmpty()) {
        edge.held.edges.put(edge.wanted, edge);
      } else {
        edge.held.refused.put(edge.wanted, cycle);
      }
      return cycle;
    }
  }

  private static void checkFirstWriter(Holder me, LockClass writer) {
    List<Edge> cycle;
    synchronized (GRAPH) {
      if (writer.name.written) {
        return;
      }
      writer.name.written = true;
      cycle = writer.name.classes.stream()
          .filter(LockClass::isShared)
          .flatMap(reader -> reader.edges.values().stream())
          .map(OrderGraph::cycleThrough)
          .filter(found -> !found.isEmpty())
          .findFirst()
          .orElse(List.of());
    }
    if (!cycle.isEmpty()) {
      OrderFaults.writerJoinsCycle(me, writer, cycle);
    }
  }

  /**
   * Searches a graph whose nodes are edges and held classes in turn. {@code start} need not be in
   * it yet.
   */
  private static List<Edge> cycleThrough(Edge start) {
    List<Object> cycle = Cycles.<Object>through(start, node -> {
      if (node instanceof Edge edge) {
        return blockers(edge.wanted);
      }
      return node == start.held ? List.of(start) : ((LockClass) node).edges.values();
    });
    return cycle.stream().filter(Edge.class::isInstance).map(Edge.class::cast).toList();
  }

  private static List<LockClass> blockers(LockClass wanted) {
    List<LockClass> all = wanted.name.classes;
    return wanted.isShared() && !wanted.name.written
        ? all.stream().filter(held -> !held.isShared()).toList()
        : all;
  }
}
