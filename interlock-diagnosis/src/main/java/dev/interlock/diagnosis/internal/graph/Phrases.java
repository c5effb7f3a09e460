package dev.interlock.diagnosis.internal.graph;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Need;
import dev.interlock.diagnosis.internal.graph.WaitGraph.Node;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import java.util.List;
import java.util.stream.Collectors;

/** The parts that summaries and notes are put together from. */
final class Phrases {
  private static final int NAMED = 3;

  private Phrases() {}

  static String name(Node node) {
    return Text.quoted(node.thread.name());
  }

  /** Names a few threads and counts the rest. */
  static String names(List<Node> nodes) {
    int shown = nodes.size() <= NAMED ? nodes.size() - 1 : NAMED;
    String first = nodes.stream().limit(shown).map(Phrases::name).collect(Collectors.joining(", "));
    String last = nodes.size() <= NAMED ? name(nodes.get(shown)) : nodes.size() - NAMED + " more";
    return shown == 0 ? last : first + " and " + last;
  }

  /** Returns {@code "a" waits} or {@code "a" and "b" wait}. */
  static String wait(List<Node> nodes) {
    return names(nodes) + (nodes.size() == 1 ? " waits" : " wait");
  }

  /** Says what a thread is doing, to follow its name: {@code sleeps at a.B.c(B.java:7)}. */
  static String doing(Node node) {
    ThreadState thread = node.thread;
    if (thread.ended()) {
      return "has ended";
    }
    if (thread.idle()) {
      return "is idle in its pool";
    }
    if (thread.state() == Thread.State.NEW && node.need == null) {
      return "is not among the threads that could be seen";
    }
    if (node.need != null) {
      String limit = thread.waitsUntimed() ? "" : ", with a time limit,";
      return "waits" + limit + " for " + node.need.label + at(thread);
    }
    return activity(thread) + at(thread);
  }

  private static String activity(ThreadState thread) {
    List<Location> call = Stacks.call(thread.stack());
    if (thread.state() == Thread.State.TIMED_WAITING) {
      return "sleeps";
    }
    if (call.stream().anyMatch(frame -> frame.className().contains("Socket"))) {
      return "is in network I/O";
    }
    return call.stream().anyMatch(frame -> frame.className().contains("File"))
        ? "is in file I/O"
        : "is running";
  }

  static String at(ThreadState thread) {
    Location site = Stacks.site(thread.stack());
    return site == null ? "" : " at " + site;
  }

  /** Words one edge, to follow the waiter's name: {@code waits for X, held by "b"}. */
  static String edge(Node waiter, Need need, Node blocker) {
    String who = waiter == blocker ? "itself" : name(blocker);
    if (need.behindWriters) {
      return "waits to read " + need.label + " behind the queued writer " + who;
    }
    String several = need.blockers.size() > 1 && need.anyWillDo() ? " or another stuck thread" : "";
    return switch (need.type()) {
      case THREAD -> "waits for " + who + " to end";
      case FUTURE -> "waits for " + need.label + ", which is being computed by " + who;
      case POOL -> "waits for a task queued in " + need.label + ", to be run by " + who + several;
      case CLASS_INIT -> "waits for " + need.label + ", begun by " + who + several;
      case SIGNAL -> "waits for " + need.label + ", whose lock is held by " + who;
      default ->
        "waits for " + need.label + ", held" + (reads(blocker, need) ? " for reading" : "") + " by "
            + who + several;
    };
  }

  static boolean reads(Node holder, Need need) {
    return holder.thread.holds().stream()
        .anyMatch(hold ->
            hold.mode() == Mode.SHARED && hold.resource().key().equals(need.resource.key()));
  }
}
