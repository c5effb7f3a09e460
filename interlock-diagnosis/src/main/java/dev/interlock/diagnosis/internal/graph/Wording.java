package dev.interlock.diagnosis.internal.graph;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Need;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Node;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.ThreadState.LoopTask;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns each sort of fault into a {@link Finding}. */
final class Wording {
  private static final int MAX_WORDED_EDGES = 4;
  private static final int MAX_VICTIMS = 3;
  private static final int MAX_OWNERLESS = 8;
  private static final String USE_THE_AGENT =
      "Look for who should end the wait among the other stacks. Under `interlock run`, the holders of locks are recorded.";

  private Wording() {}

  static Finding knot(Kind kind, Knot knot) {
    Need pool = knot.starvedPool();
    if (pool == null) {
      String caveat =
          kind == Kind.STALL ? "; only a release by some other thread could end this" : "";
      return finding(kind, cycle(knot.cycle()) + caveat + ".", advice(knot), knot.members());
    }
    String holders = Phrases.wait(pool.blockers);
    String where = Phrases.at(pool.blockers.get(0).thread);
    return pool.type() == ResourceType.POOL
        ? finding(
            kind,
            "No worker of " + pool.label + " is free: " + holders + where
                + " for a task that is queued in that same pool.",
            "Do not wait in a task for another task of its pool: chain the stages, or give the inner tasks a pool of their own.",
            knot.members())
        : finding(
            kind,
            "Every connection of " + pool.label + " is held by a thread that wants another: "
                + holders + where + ".",
            "Pass the open connection down, or close it before borrowing the next.",
            knot.members());
  }

  static String cycle(List<Node> cycle) {
    List<String> edges = new ArrayList<>();
    for (int i = 0; i < Math.min(cycle.size(), MAX_WORDED_EDGES); i++) {
      Node node = cycle.get(i);
      Node next = cycle.get((i + 1) % cycle.size());
      edges.add(
          Phrases.name(node) + " " + Phrases.edge(node, Objects.requireNonNull(node.need), next));
    }
    if (cycle.size() > MAX_WORDED_EDGES) {
      edges.add("and so on round a cycle of " + cycle.size() + " threads");
    }
    return String.join("; ", edges);
  }

  private static String advice(Knot knot) {
    List<Node> members = knot.members();
    if (members.stream().anyMatch(node -> node.waitsFor(ResourceType.CLASS_INIT))) {
      return "Keep static initialisers from taking locks, waiting for threads or using classes that depend on them, subclasses included.";
    }
    if (members.stream().anyMatch(node -> node.need != null && !node.need.isLock())) {
      return "Do not wait for a thread, a result or a signal while holding what the other side needs.";
    }
    Node first = members.get(0);
    if (members.size() > 1) {
      return "Take these locks in one order everywhere, or release one before asking for the next.";
    }
    return first.need != null && Phrases.reads(first, first.need)
        ? "A read lock cannot be upgraded: release it, take the write lock and check again."
        : "This lock is not re-entrant: pass what it guards down instead of taking it again.";
  }

  static Finding abandoned(Need need, Node holder) {
    String how = holder.thread.ended() ? " ended" : " finished its task";
    return finding(
        Kind.ABANDONED_LOCK,
        Phrases.name(holder) + how + " without releasing " + need.label + ", which "
            + Phrases.wait(need.waiters) + " for.",
        "Release the lock on every path: in a finally block, or with a guard in try-with-resources.",
        withVictims(List.of(holder), need));
  }

  static Finding heldUp(Kind kind, Need need, List<Node> chain) {
    Node holder = chain.get(0);
    return finding(
        kind,
        Phrases.name(holder) + " holds " + need.label + ", which " + Phrases.wait(need.waiters)
            + " for, and " + doing(chain) + ".",
        kind == Kind.STALL
            ? "Release the lock before waiting: the thread that would end the wait may be one of those that need it."
            : "Move the slow work out from under the lock.",
        withVictims(chain, need));
  }

  static Finding heldByUnknown(Need need) {
    Set<Node> rest = new LinkedHashSet<>(need.waiters);
    List<Node> victims = victims(need.waiters, MAX_VICTIMS);
    return finding(
        Kind.LONG_HOLD,
        Phrases.wait(need.waiters) + " for " + need.label + Phrases.at(victims.get(0).thread)
            + "; its holder cannot be known.",
        USE_THE_AGENT,
        victims,
        rest);
  }

  static Finding stalledPool(Need pool, int queued) {
    Node worker = pool.blockers.get(0);
    return finding(
        Kind.STALL,
        "Every worker of " + pool.label + " is stopped, with " + Text.count(queued, "task")
            + " queued behind: " + Phrases.name(worker) + " " + Phrases.doing(worker) + ".",
        "If a queued task is what would end that wait, run it elsewhere, or chain it instead of waiting.",
        pool.blockers);
  }

  static Finding loop(Kind kind, LoopTask task, List<Node> chain) {
    List<Node> threads = new ArrayList<>(chain);
    Node last = chain.get(chain.size() - 1);
    String holder = "";
    if (last.need != null && last.need.isLock() && last.hasKnownBlockers()) {
      Node blocker = last.need.blockers.get(0);
      holder = "; its holder " + Phrases.name(blocker) + " " + Phrases.doing(blocker);
      threads.add(blocker);
    }
    return finding(
        kind,
        "Event loop " + Text.quoted(task.loop()) + " is blocked: " + Phrases.name(chain.get(0))
            + " " + doing(chain) + holder + ".",
        "Offload blocking work, and resume on the loop when it is done.",
        threads.stream().distinct().toList());
  }

  static Finding standstill(List<Node> waiters) {
    List<Node> shown = victims(waiters, MAX_OWNERLESS);
    String waits = shown.stream()
        .limit(MAX_VICTIMS)
        .map(node -> Phrases.name(node) + " " + Phrases.doing(node))
        .collect(Collectors.joining("; "));
    return finding(
        Kind.STALL,
        waits
            + ". Who should end such a wait cannot be known, but every thread that could is itself waiting.",
        USE_THE_AGENT,
        shown,
        new LinkedHashSet<>(waiters));
  }

  private static String doing(List<Node> chain) {
    Node last = chain.get(chain.size() - 1);
    String first = Phrases.doing(chain.get(0));
    return chain.size() == 1
        ? first
        : first + "; that depends on " + Phrases.name(last) + ", which " + Phrases.doing(last);
  }

  private static List<Node> withVictims(List<Node> chain, Need need) {
    return Stream.concat(chain.stream(), victims(need.waiters, MAX_VICTIMS).stream())
        .distinct()
        .toList();
  }

  /** Of a crowd, picks one thread for each site, the rarest first: the odd one out matters most. */
  private static List<Node> victims(List<Node> waiters, int limit) {
    if (waiters.size() <= limit) {
      return waiters;
    }
    return waiters.stream()
        .collect(Collectors.groupingBy(
            node -> Optional.ofNullable(Stacks.site(node.thread.stack())),
            LinkedHashMap::new,
            Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(List::size))
        .limit(limit)
        .map(group -> group.get(0))
        .toList();
  }

  private static Finding finding(Kind kind, String summary, String advice, List<Node> threads) {
    return finding(kind, summary, advice, threads, new LinkedHashSet<>(threads));
  }

  /** Whoever is {@code affected}, or waits for one that is, and takes no part is a bystander. */
  private static Finding finding(
      Kind kind, String summary, String advice, List<Node> threads, Set<Node> affected) {
    affected.addAll(WaitGraph.behind(affected));
    threads.forEach(affected::remove);
    Set<Location> locations = new LinkedHashSet<>();
    threads.stream()
        .filter(node -> !node.thread.idle())
        .map(node -> Stacks.site(node.thread.stack()))
        .filter(Objects::nonNull)
        .forEach(locations::add);
    threads.stream()
        .flatMap(node -> shownHolds(node).map(Hold::site))
        .filter(Objects::nonNull)
        .forEach(locations::add);
    return new Finding(
        kind,
        Status.OCCURRED,
        summary,
        advice,
        threads.stream().map(Wording::participant).toList(),
        List.copyOf(locations),
        affected.stream().map(node -> node.thread.name()).toList());
  }

  private static Participant participant(Node node) {
    ThreadState thread = node.thread;
    return new Participant(
        thread.name(),
        Math.max(thread.id(), 0),
        shownHolds(node)
            .map(hold -> new Participant.Held(label(node, hold), hold.site()))
            .toList(),
        node.need == null || thread.idle() ? null : node.need.label,
        thread.stack());
  }

  /** Sources may word one resource differently, and a view joins holds to wants by their text. */
  private static String label(Node node, Hold hold) {
    return node.blocks.stream()
        .filter(need ->
            need.resource.key().equals(hold.resource().key()) && need.type() != ResourceType.SIGNAL)
        .map(need -> need.label)
        .findFirst()
        .orElse(hold.resource().label());
  }

  /** A thread's own end is worth showing only if somebody in a cycle could be waiting for it. */
  private static Stream<Hold> shownHolds(Node node) {
    return node.thread.holds().stream()
        .filter(hold -> hold.resource().type() != ResourceType.THREAD
            || node.blocks.stream()
                .anyMatch(need -> need.type() == ResourceType.THREAD
                    && need.waiters.stream().anyMatch(waiter -> !waiter.blocks.isEmpty())));
  }
}
