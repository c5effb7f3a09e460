package dev.interlock.internal.lock;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import dev.interlock.internal.finding.FindingStore;
import dev.interlock.internal.lock.OrderGraph.Edge;
import dev.interlock.lock.LockOrderException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Words and reports a broken lock order, and throws if locks are strict. */
final class OrderFaults {
  private OrderFaults() {}

  static void againstDeclaredOrder(Holder me, Hold hold, LockClass wanted) {
    LockClass held = hold.type();
    report(
        me,
        List.of(hold),
        wanted,
        List.of(),
        () -> wanted + " is taken while " + held + " is held, against the order "
            + Text.excerpt(String.valueOf(held.name.ranking)) + ".",
        () -> takeInOrder(held, wanted));
  }

  /** The first edge of {@code cycle} is the one that the calling thread is about to follow. */
  static void closingCycle(Holder me, Hold hold, List<Edge> cycle) {
    LockClass held = hold.type();
    LockClass wanted = cycle.get(0).wanted;
    if (cycle.size() == 1) {
      report(
          me,
          List.of(hold),
          wanted,
          List.of(),
          () -> "Two locks named " + wanted
              + " are nested, and another thread can nest them the other way round.",
          () -> "Take both with Mutex.withBoth or RwLock.withBoth, or give them different names.");
    } else {
      report(
          me,
          List.of(hold),
          wanted,
          cycle.subList(1, cycle.size()),
          () -> "Locks are taken in a cycle, " + path(cycle)
              + ". If these paths overlap, they wait for each other forever.",
          () -> takeInOrder(held, wanted));
    }
  }

  static void writerJoinsCycle(Holder me, LockClass writer, List<Edge> cycle) {
    report(
        me,
        List.of(),
        writer,
        cycle,
        () -> "Read locks are taken in a cycle, " + path(cycle) + ", and " + writer
            + " now has a writer. Readers queue behind a writer, so these paths can wait for each other forever.",
        () -> "Take these locks in one order everywhere, for reading too.");
  }

  private static String takeInOrder(LockClass held, LockClass wanted) {
    return "Take " + wanted + " before " + held + ", or release " + held + " first.";
  }

  private static String path(List<Edge> cycle) {
    return cycle.stream().map(edge -> edge.held + " > ").collect(Collectors.joining())
        + cycle.get(0).held;
  }

  private static void report(
      Holder me,
      List<Hold> holds,
      LockClass wanted,
      List<Edge> earlier,
      Supplier<String> summary,
      Supplier<String> advice) {
    List<Location> sites = LockFaults.sites(holds);
    Supplier<Finding> finding = () -> {
      List<Participant> threads =
          new ArrayList<>(List.of(LockFaults.participant(me, holds, wanted)));
      List<Location> locations = new ArrayList<>(sites);
      for (Edge edge : earlier) {
        threads.add(edge.witness);
        edge.witness.stack().stream().limit(1).forEach(locations::add);
      }
      return new Finding(
          Kind.ORDER_VIOLATION, Status.OCCURRED, summary.get(), advice.get(), threads, locations);
    };
    FindingStore.report(
        Kind.ORDER_VIOLATION,
        List.of(sites, wanted, holds.stream().map(Hold::type).toList()),
        finding);
    if (Strictness.applies()) {
      throw new LockOrderException(LockFaults.message(finding.get()));
    }
  }
}
