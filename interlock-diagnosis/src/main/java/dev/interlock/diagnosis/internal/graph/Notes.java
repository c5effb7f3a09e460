package dev.interlock.diagnosis.internal.graph;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Node;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Words what is worth a look but is no finding. */
public final class Notes {
  private static final int MAX_OF_A_SORT = 50;

  private Notes() {}

  /** Words the faults that only time could confirm, the longest queue first. */
  public static List<String> unproven(List<Fault> faults) {
    Set<String> subjects = new HashSet<>();
    return faults.stream()
        .filter(fault -> subjects.add(fault.subject()) && !fault.kind().isProven())
        .sorted(Comparator.comparing((Fault fault) -> fault.kind() != Kind.STALL)
            .thenComparingInt(fault -> -fault.anyStill().size()))
        .limit(MAX_OF_A_SORT)
        .map(fault -> (fault.kind() == Kind.STALL ? "A stall, if it lasts: " : "Contention: ")
            + fault.finding().get().summary())
        .toList();
  }

  /** Words the cycles that a time-out will break. */
  public static List<String> timedCycles(Snapshot snapshot) {
    if (snapshot.threads().stream()
        .allMatch(thread -> thread.waiting() == null || thread.waitsUntimed())) {
      return List.of();
    }
    List<Node> waiting =
        new WaitGraph(snapshot).nodes.stream().filter(Node::hasKnownBlockers).toList();
    return Knot.among(waiting).stream()
        .filter(knot ->
            !knot.starves() && knot.cycle().stream().anyMatch(node -> !node.thread.waitsUntimed()))
        .limit(MAX_OF_A_SORT)
        .map(knot -> "A cycle that a time-out will break, so no deadlock: "
            + Wording.cycle(knot.cycle()) + ".")
        .toList();
  }

  /** Words the waits for permits and connections, whose holders no source named. */
  public static List<String> ownerless(Snapshot snapshot, List<Finding> findings) {
    Set<String> reported = new HashSet<>();
    findings.forEach(finding -> finding.threads().forEach(thread -> reported.add(thread.name())));
    findings.forEach(finding -> reported.addAll(finding.bystanders()));
    Map<String, List<Node>> byPlace = new LinkedHashMap<>();
    for (Node node : new WaitGraph(snapshot).nodes) {
      if (node.need != null
          && node.need.isLock()
          && node.need.anyWillDo()
          && !node.hasKnownBlockers()
          && !reported.contains(node.thread.name())) {
        byPlace
            .computeIfAbsent(node.need.label + Phrases.at(node.thread), place -> new ArrayList<>())
            .add(node);
      }
    }
    return byPlace.entrySet().stream()
        .limit(MAX_OF_A_SORT)
        .map(place -> Phrases.wait(place.getValue()) + " for " + place.getKey()
            + "; who holds it, if anyone, cannot be known.")
        .toList();
  }

  /** Words the threads that never moved and are not plainly idle, one line for each place. */
  public static List<String> unmoved(Snapshot last, Predicate<ThreadState> unmoved, int dumps) {
    Map<String, List<Node>> byPlace = new LinkedHashMap<>();
    for (Node node : new WaitGraph(last).nodes) {
      ThreadState thread = node.thread;
      boolean inApplication = Stacks.runsApplicationCode(thread.stack());
      if (inApplication
          && !thread.idle()
          && !Stacks.awaitsWork(thread.stack())
          && unmoved.test(thread)) {
        byPlace
            .computeIfAbsent(thread.state() + Phrases.at(thread), place -> new ArrayList<>())
            .add(node);
      }
    }
    if (byPlace.isEmpty()) {
      return List.of("Every thread moved between the " + dumps + " dumps, or was idle.");
    }
    return byPlace.entrySet().stream()
        .sorted(Comparator.comparingInt(place -> urgency(place.getValue().get(0))))
        .limit(MAX_OF_A_SORT)
        .map(place -> "Never moved in " + dumps + " dumps: " + Phrases.names(place.getValue())
            + ", " + place.getKey() + ".")
        .toList();
  }

  /** A holder matters more than its queue, and both more than a thread that nobody needs. */
  private static int urgency(Node node) {
    if (node.blocks.stream().anyMatch(WaitGraph.Need::isLock)) {
      return 0;
    }
    if (node.need != null && node.need.isLock()) {
      return 1;
    }
    return node.thread.state() == Thread.State.RUNNABLE ? 2 : 3;
  }
}
