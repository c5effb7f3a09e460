package dev.interlock.diagnosis.internal.graph;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Need;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Node;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.ThreadState.LoopTask;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Finds the root causes in one snapshot. The rules run from the strongest evidence to the weakest,
 * and a thread that one rule explains, as a participant or as a bystander, starts no other fault.
 */
public final class Faults {
  private final WaitGraph graph;
  private final List<Fault> found = new ArrayList<>();
  private final Set<Node> explained = new HashSet<>();

  /** The threads that only a signal, from a thread that no source can name, would set going. */
  private final Set<Node> dormant;

  private Faults(Snapshot snapshot) {
    graph = new WaitGraph(snapshot);
    dormant = WaitGraph.stuck(graph.nodes.stream()
        .filter(node -> node.thread.waitsUntimed() || node.thread.ended())
        .toList());
  }

  /** Returns the faults of a snapshot, the best proven first. */
  public static List<Fault> in(Snapshot snapshot) {
    if (snapshot.threads().isEmpty()) {
      return List.of();
    }
    Faults faults = new Faults(snapshot);
    faults.cycles(true);
    faults.graph.needs.forEach(faults::abandoned);
    faults.cycles(false);
    Set<Node> hung = Set.copyOf(faults.explained);
    faults.graph.needs.forEach(faults::heldUp);
    faults.graph.needs.forEach(faults::stalledPool);
    faults.graph.nodes.forEach(node -> faults.loop(node, hung));
    faults.standstill();
    faults.graph.needs.forEach(faults::heldByUnknown);
    return faults.found;
  }

  private void cycles(boolean proven) {
    List<Node> waiting = graph.nodes.stream()
        .filter(node -> !explained.contains(node) && Knot.canTie(node, proven))
        .toList();
    for (Knot knot : Knot.among(waiting)) {
      Kind kind = !proven ? Kind.STALL : knot.starves() ? Kind.STARVATION : Kind.DEADLOCK;
      add(knot.subject(), kind, knot.members(), List.of(), () -> Wording.knot(kind, knot));
      explain(knot.members());
    }
  }

  private void abandoned(Need need) {
    if (need.type() != ResourceType.LOCK || need.behindWriters) {
      return;
    }
    for (Node holder : need.blockers) {
      boolean done =
          holder.thread.ended() || (holder.thread.idle() && !holder.waitsFor(ResourceType.LOCK));
      if (done && !explained.contains(holder)) {
        // An idle worker may wake to poll its queue, so it need not keep still.
        add(
            subject(need, holder),
            Kind.ABANDONED_LOCK,
            List.of(),
            need.waiters,
            () -> Wording.abandoned(need, holder));
        explain(List.of(holder));
      }
    }
  }

  /** A lock whose holder waits for no further lock: the head of a queue. */
  private void heldUp(Need need) {
    if (!need.isLock() || need.blockers.isEmpty() || need.behindWriters) {
      return;
    }
    Node holder = culprit(need);
    List<Node> chain = chainFrom(holder);
    Node last = chain.get(chain.size() - 1);
    if (explained.contains(holder) || waitsForHeldLock(last) || takeTurnsAtIdling(need, holder)) {
      return;
    }
    String subject = subject(need, holder);
    if (isDormant(need)) {
      add(
          subject,
          Kind.STALL,
          need.anyWillDo() ? need.blockers : chain,
          List.of(),
          () -> Wording.heldUp(Kind.STALL, need, chain));
    }
    if (need.type() != ResourceType.PERMITS && need.type() != ResourceType.CONNECTIONS) {
      add(
          subject,
          Kind.LONG_HOLD,
          List.of(),
          need.waiters,
          () -> Wording.heldUp(Kind.LONG_HOLD, need, chain));
    }
    explain(chain);
  }

  private void stalledPool(Need need) {
    if (need.type() == ResourceType.POOL
        && !need.blockers.isEmpty()
        && isDormant(need)
        && need.blockers.stream()
            .noneMatch(worker -> worker.thread.idle() || worker.waitsFor(ResourceType.INPUT))
        && !explained.containsAll(need.blockers)) {
      int queued = graph.snapshot.backlogs().getOrDefault(need.resource, need.waiters.size());
      add(
          need.resource.key(),
          Kind.STALL,
          need.blockers,
          List.of(),
          () -> Wording.stalledPool(need, queued));
      explain(need.blockers);
    }
  }

  private void loop(Node node, Set<Node> hung) {
    LoopTask task = node.thread.loopTask();
    if (task == null || node.thread.idle()) {
      return;
    }
    String subject = "loop " + node.thread.id() + " turn " + task.turn();
    List<Node> chain = chainFrom(node);
    if (!hung.contains(node)
        && node.thread.waitsUntimed()
        && dormant.contains(node)
        && !explained.contains(node)) {
      add(
          subject,
          Kind.STALL,
          List.of(node),
          List.of(),
          () -> Wording.loop(Kind.STALL, task, chain));
      explain(chain);
    }
    add(
        subject,
        Kind.BLOCKED_LOOP,
        task.mayBeMany() ? List.of(node) : List.of(),
        List.of(),
        () -> Wording.loop(Kind.BLOCKED_LOOP, task, chain));
  }

  private void standstill() {
    Standstill standstill = Standstill.in(graph, explained);
    if (standstill != null) {
      List<Node> waiters = standstill.waiters();
      add(
          "standstill " + waiters.get(0).thread.id(),
          Kind.STALL,
          standstill.witnesses(),
          List.of(),
          () -> Wording.standstill(waiters));
      explain(waiters);
    }
  }

  private void heldByUnknown(Need need) {
    boolean exclusive = need.type() == ResourceType.LOCK
        || need.type() == ResourceType.STAMP
        || need.type() == ResourceType.MONITOR;
    if (exclusive && need.blockers.isEmpty() && !explained.containsAll(need.waiters)) {
      add(
          need.resource.key(),
          Kind.LONG_HOLD,
          List.of(),
          need.waiters,
          () -> Wording.heldByUnknown(need));
    }
  }

  private boolean isDormant(Need need) {
    return need.anyWillDo()
        ? dormant.containsAll(need.blockers)
        : need.blockers.stream().anyMatch(dormant::contains);
  }

  /** Returns the blocker that is least likely to get out of the way. */
  private Node culprit(Need need) {
    return need.blockers.stream()
        .filter(dormant::contains)
        .findFirst()
        .orElse(need.blockers.get(0));
  }

  /** Follows joins, futures and pools from a thread to the one that it finally depends on. */
  private List<Node> chainFrom(Node start) {
    Set<Node> chain = new LinkedHashSet<>();
    Node node = start;
    while (chain.add(node)
        && node.need != null
        && node.hasKnownBlockers()
        && !node.need.isLock()
        && !node.waitsFor(ResourceType.SIGNAL)) {
      node = culprit(node.need);
    }
    return List.copyOf(chain);
  }

  private static boolean waitsForHeldLock(Node node) {
    return node.need != null && node.need.isLock() && node.hasKnownBlockers();
  }

  /** Consumers that run the same code, one waiting for work and the rest for its lock, are idle. */
  private static boolean takeTurnsAtIdling(Need need, Node holder) {
    List<Location> stack = holder.thread.stack();
    return Stacks.awaitsWork(stack)
        && need.waiters.stream().allMatch(waiter -> {
          Location site = Stacks.site(waiter.thread.stack());
          return site != null && Stacks.has(stack, site.className(), site.method());
        });
  }

  private static String subject(Need need, Node holder) {
    return need.resource.key() + " held by " + holder.thread.id();
  }

  private void explain(Collection<Node> nodes) {
    List<Node> fresh = nodes.stream().filter(explained::add).toList();
    explained.addAll(WaitGraph.behind(fresh));
  }

  private void add(
      String subject, Kind kind, List<Node> all, List<Node> any, Supplier<Finding> finding) {
    found.add(new Fault(subject, kind, threads(all), threads(any), finding));
  }

  private static List<ThreadState> threads(List<Node> nodes) {
    return nodes.stream().map(node -> node.thread).toList();
  }
}
