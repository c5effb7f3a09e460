package dev.interlock.diagnosis.internal.graph;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Node;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.finding.Location;
import dev.interlock.internal.Daemons;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Threads whose wait has no known owner, in a process where nobody is left who could end it. This
 * argues by elimination, so it needs a complete snapshot, and one thread that could act refutes it.
 *
 * <p>A lock, a stamp or a connection is given back by the code that took it, so only threads that
 * are in the middle of application code count. A permit, a result or a signal may come from
 * anywhere, so every timer and every thread that listens to the outside counts too.
 *
 * @param waiters the threads that wait for what nobody will give
 * @param witnesses the threads that must not move for the argument to hold
 */
record Standstill(List<Node> waiters, List<Node> witnesses) {
  static @Nullable Standstill in(WaitGraph graph, Set<Node> explained) {
    if (!graph.snapshot.complete()) {
      return null;
    }
    List<Node> open = graph.nodes.stream()
        .filter(node -> !explained.contains(node)
            && !node.hasKnownBlockers()
            && runsApplicationCode(node.thread))
        .toList();
    Standstill borrowed =
        of(graph, open, Standstill::wantsBorrowed, Standstill::runsApplicationCode);
    return borrowed != null || !explained.isEmpty()
        ? borrowed
        : of(graph, open, Standstill::wantsGiven, Standstill::couldSignal);
  }

  private static @Nullable Standstill of(
      WaitGraph graph, List<Node> open, Predicate<Node> wants, Predicate<ThreadState> counts) {
    List<Node> waiters = open.stream().filter(wants).toList();
    List<Node> witnesses =
        graph.nodes.stream().filter(node -> counts.test(node.thread)).toList();
    return !waiters.isEmpty() && witnesses.stream().allMatch(Standstill::isStopped)
        ? new Standstill(waiters, witnesses)
        : null;
  }

  private static boolean isStopped(Node node) {
    return node.waitsFor(ResourceType.CONNECTIONS)
        || (node.thread.waitsUntimed() && !node.waitsFor(ResourceType.INPUT));
  }

  private static boolean wantsBorrowed(Node node) {
    return node.waitsFor(ResourceType.MONITOR)
        || node.waitsFor(ResourceType.LOCK)
        || node.waitsFor(ResourceType.STAMP)
        || node.waitsFor(ResourceType.CONNECTIONS);
  }

  /** A bare wait that nobody depends on is how a process is kept alive, and is left alone. */
  private static boolean wantsGiven(Node node) {
    boolean awaited = node.blocks.stream().anyMatch(need -> !need.waiters.isEmpty());
    boolean counted = node.waitsFor(ResourceType.PERMITS) || node.waitsFor(ResourceType.FUTURE);
    return (counted && (awaited || !isInMain(node.thread)))
        || (node.waitsFor(ResourceType.SIGNAL)
            && (awaited || Stacks.awaitsRoom(node.thread.stack()))
            && !Stacks.awaitsWork(node.thread.stack()));
  }

  private static boolean isInMain(ThreadState thread) {
    Location site = Stacks.site(thread.stack());
    return site != null && site.method().equals("main");
  }

  private static boolean runsApplicationCode(ThreadState thread) {
    boolean unseen = thread.state() == Thread.State.NEW;
    return !thread.idle()
        && !isOwn(thread)
        && (unseen || Stacks.runsApplicationCode(thread.stack()));
  }

  private static boolean couldSignal(ThreadState thread) {
    List<Location> stack = thread.stack();
    if (thread.idle()) {
      return Stacks.has(stack, "DelayedWorkQueue", "")
          || Stacks.has(stack, "TimerThread", "")
          || Stacks.has(stack, "DelayScheduler", "")
          || Stacks.has(stack, ".SingleThreadEventExecutor", "");
    }
    boolean housekeeping = stack.isEmpty()
        || Stacks.has(stack, "java.lang.ref.Reference", "waitForReferencePendingList")
        || Stacks.has(stack, "java.lang.ref.ReferenceQueue", "remove")
        || Stacks.has(stack, "java.lang.VirtualThread", "unblockVirtualThreads");
    return runsApplicationCode(thread) || (!housekeeping && !isOwn(thread));
  }

  private static boolean isOwn(ThreadState thread) {
    return thread.name().startsWith(Daemons.PREFIX);
  }
}
