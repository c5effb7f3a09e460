package dev.interlock.internal.lock;

import dev.interlock.internal.Registration;
import dev.interlock.internal.Scheduler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rest of Interlock may ask of the locks. Nothing here waits for a user's lock. */
public final class LockInspector {
  private LockInspector() {}

  /**
   * Checks that the calling thread may pass a point.
   *
   * @throws IllegalStateException if it holds a lock, which is also reported
   */
  public static void requireNoLockHeld(String point) {
    if (Holders.find().holdsAny()) {
      throw LockFaults.heldAtPoint(Holders.find(), point);
    }
  }

  /** Returns false only if the calling thread holds no lock. */
  public static boolean mayHoldALock() {
    return Holders.glance().holdsAny();
  }

  /** Returns the name of the event loop that the calling thread belongs to. */
  public static @Nullable String currentLoop() {
    return LoopMark.nameOf(Holders.find());
  }

  /**
   * Returns whether the calling thread is {@linkplain #clearToBlock cleared}, holds no lock and is
   * in no loop.
   */
  public static boolean mayBlock() {
    Holder me = Holders.glance();
    return me.clearedToBlock && !me.holdsAny() && me.loop == null;
  }

  /** Notes that the calling thread runs no library's event loop. */
  public static void clearToBlock() {
    Holder me = Holders.current();
    me.clearedToBlock = true;
    Holders.dismissIfIdle(me);
  }

  /** Returns the calling thread's scheduler. */
  public static @Nullable Scheduler scheduler() {
    return Holders.find().scheduler;
  }

  /**
   * Makes the calling thread's locks defer to {@code scheduler}, until the same thread closes the
   * result.
   */
  public static Registration schedule(Scheduler scheduler) {
    Holder me = Holders.current();
    Scheduler previous = me.scheduler;
    me.revokeLeases();
    me.scheduler = scheduler;
    return () -> me.scheduler = previous;
  }

  /** Returns the names of the locks that the calling thread holds, outermost first. */
  public static List<String> heldLocks() {
    Holder me = Holders.find();
    return !me.holdsAny()
        ? List.of()
        : me.allHolds().stream().map(hold -> hold.type().name.text).toList();
  }

  /**
   * Forgets what the calling thread holds, so that a scheduler can reuse it. The locks themselves
   * stay taken.
   */
  public static void forgetHolds() {
    Holder me = Holders.find();
    me.spill();
    while (me.depth() > 0) {
      me.remove(me.hold(me.depth() - 1));
    }
  }

  /** Returns the threads that hold a lock, wait for one, or belong to an event loop. */
  public static List<ThreadLocks> threads() {
    List<ThreadLocks> threads = new ArrayList<>();
    for (Holder holder : Holders.all()) {
      Waiting waiting = holder.waiting;
      String loop = LoopMark.nameOf(holder);
      if (holder.holdsAny() || waiting != null || (loop != null && holder.isAlive())) {
        threads.add(new ThreadLocks(
            holder.threadId,
            holder.name(),
            holder.isAlive() ? holder.get() : null,
            loop,
            holder.allHolds().stream().map(LockInspector::held).toList(),
            waiting == null ? null : wanted(waiting)));
      }
    }
    return threads;
  }

  /** Returns the histograms, one pair for each distinct lock name, site and mode. */
  public static List<LockSeries> series() {
    Holders.all().forEach(holder -> holder.forEachLease(Lease::settle));
    Map<List<Object>, LockSeries> merged = new LinkedHashMap<>();
    for (LockClass type : LockClass.all()) {
      type.meter.series.forEach((site, series) -> merged.merge(
          List.of(type.name.text, site, type.mode),
          new LockSeries(
              type.name.text, site, type.mode, series.waits.values(), series.holds.values()),
          LockSeries::plus));
    }
    return List.copyOf(merged.values());
  }

  /** Returns the order that has been learned, one edge for each pair of names. */
  public static List<OrderEdge> orderEdges() {
    Map<List<String>, OrderEdge> edges = new LinkedHashMap<>();
    for (LockClass type : LockClass.all()) {
      type.refused
          .values()
          .forEach(cycle -> edges.put(names(cycle.get(0)), orderEdge(cycle.get(0), true)));
      type.edges.values().forEach(edge -> edges.putIfAbsent(names(edge), orderEdge(edge, false)));
    }
    return List.copyOf(edges.values());
  }

  private static List<String> names(OrderGraph.Edge edge) {
    return List.of(edge.held.name.text, edge.wanted.name.text);
  }

  private static OrderEdge orderEdge(OrderGraph.Edge edge, boolean closesCycle) {
    return new OrderEdge(
        edge.held.name.text,
        edge.wanted.name.text,
        edge.witness.stack().stream().findFirst().orElse(null),
        closesCycle);
  }

  private static ThreadLocks.Held held(Hold hold) {
    LockClass type = hold.type();
    return new ThreadLocks.Held(
        hold.lockId,
        type.name.text,
        type.mode,
        hold.likelySite(),
        CoarseClock.pastPause(hold.start));
  }

  private static ThreadLocks.Wanted wanted(Waiting waiting) {
    LockClass type = waiting.lock.type(waiting.shared);
    return new ThreadLocks.Wanted(
        waiting.lock.id,
        type.name.text,
        type.mode,
        waiting.site,
        waiting.since,
        waiting.patience.isTimed(),
        waiting.draining);
  }
}
