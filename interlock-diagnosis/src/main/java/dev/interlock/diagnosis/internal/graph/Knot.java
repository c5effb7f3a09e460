package dev.interlock.diagnosis.internal.graph;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Need;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Node;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Vertex;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.finding.Location;
import dev.interlock.internal.Cycles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Threads that keep each other waiting, whatever the rest of the process does.
 *
 * @param cycle a shortest cycle among them, in which each waits for the next
 * @param members the cycle, and then the others
 */
record Knot(List<Node> cycle, List<Node> members) {
  /** Returns whether a thread's wait can be part of a knot, or of one that is {@code proven}. */
  static boolean canTie(Node node, boolean proven) {
    Need need = node.need;
    return need != null
        && node.hasKnownBlockers()
        && (node.thread.waitsUntimed() || need.type() == ResourceType.CONNECTIONS)
        && !(proven && need.anyoneMayRelease())
        && !keepsProcessAlive(node, need);
  }

  /** A {@code main} method that joins its own thread means to wait for ever. */
  private static boolean keepsProcessAlive(Node node, Need need) {
    Location site = Stacks.site(node.thread.stack());
    return need.type() == ResourceType.THREAD
        && need.blockers.contains(node)
        && (site == null || site.method().equals("main"));
  }

  /** Returns the knots among threads that {@link #canTie}. */
  static List<Knot> among(List<Node> waiting) {
    Set<Node> stuck = WaitGraph.stuck(waiting);
    List<Knot> knots = new ArrayList<>();
    for (List<Node> component : components(stuck, false)) {
      // A component that is stuck only thanks to another one is a bystander of that one.
      for (List<Node> members : components(WaitGraph.stuck(component), true)) {
        knots.add(of(members));
      }
    }
    return knots;
  }

  private static Knot of(List<Node> members) {
    Set<Node> among = new HashSet<>(members);
    List<Node> cycle =
        nodes(Cycles.<Vertex>through(members.get(0), v -> successors(v, among, false)));
    Set<Node> ordered = new LinkedHashSet<>(cycle);
    ordered.addAll(members);
    return new Knot(cycle, List.copyOf(ordered));
  }

  private static List<List<Node>> components(Set<Node> among, boolean oneWriter) {
    return Cycles.<Vertex>components(among, vertex -> successors(vertex, among, oneWriter)).stream()
        .map(component -> nodes(component).stream()
            .sorted(Comparator.comparingLong(node -> Math.abs(node.thread.id())))
            .toList())
        .toList();
  }

  /** With {@code oneWriter}, one queued writer stands for all, and the rest are bystanders. */
  private static List<? extends Vertex> successors(
      Vertex vertex, Set<Node> among, boolean oneWriter) {
    if (vertex instanceof Need need) {
      return need.blockers.stream()
          .filter(among::contains)
          .limit(oneWriter && need.behindWriters ? 1 : Long.MAX_VALUE)
          .toList();
    }
    Need need = ((Node) vertex).need;
    return need == null ? List.of() : List.of(need);
  }

  private static List<Node> nodes(List<Vertex> vertices) {
    return vertices.stream()
        .filter(Node.class::isInstance)
        .map(Node.class::cast)
        .toList();
  }

  /** Returns whether every holder of some pool waits for that same pool. */
  boolean starves() {
    return starvedPool() != null;
  }

  @Nullable
  Need starvedPool() {
    return members.stream()
        .filter(node -> node.waitsFor(ResourceType.POOL) || node.waitsFor(ResourceType.CONNECTIONS))
        .map(node -> node.need)
        .distinct()
        .filter(
            pool -> pool != null && pool.blockers.stream().allMatch(holder -> holder.need == pool))
        .findFirst()
        .orElse(null);
  }

  /** A drained pool stays one hang while its borrowers time out and others take their place. */
  String subject() {
    Need pool = starvedPool();
    return pool != null
        ? pool.resource.key()
        : members.stream()
            .map(node -> Long.toString(node.thread.id()))
            .sorted()
            .collect(Collectors.joining(" ", "cycle ", ""));
  }
}
