package dev.interlock.internal.lock;

import dev.interlock.internal.Daemons;
import dev.interlock.internal.Registration;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Interlock does not see the end of a task that was handed straight to the executor, such as a Netty handler.
 * So the first acquisition in each short period sets a timer. If the thread holds anything when it fires, a probe is
 * queued on the loop: a lock that is held when the probe runs has outlived its task. A daemon queues the probe, since
 * an executor's own code may block. An idle loop has no timer.
 */
/** Says that one thread belongs to an event loop, and applies the rules for that. */
public final class LoopMark {
  private static final long PERIOD_MILLIS = 50;
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Daemons.factory("loop-check"));

  static {
    TIMER.setKeepAliveTime(PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    TIMER.allowCoreThreadTimeOut(true);
  }

  private final String name;
  private final WeakReference<@Nullable Executor> executor;
  private final BooleanSupplier inForce;
  private volatile boolean watching;
  private volatile boolean probeQueued;
  private long reportedStart;

  private LoopMark(String name, @Nullable Executor executor, BooleanSupplier inForce) {
    this.name = name;
    this.executor = new WeakReference<>(executor);
    this.inForce = inForce;
  }

  /**
   * Marks the calling thread for as long as {@code inForce} holds, unless it is marked already. The
   * mark outlives the result, except on a thread with a scheduler, which runs the tasks of many
   * executors.
   *
   * @param executor runs tasks on this thread, if there is a way to
   */
  public static Registration markCurrentThread(
      String name, @Nullable Executor executor, BooleanSupplier inForce) {
    Holder me = Holders.current();
    if (nameOf(me) == null) {
      me.revokeLeases();
      me.loop = new LoopMark(name, me.scheduler == null ? executor : null, inForce);
      if (me.scheduler != null) {
        return () -> me.loop = null;
      }
    }
    return () -> {};
  }

  /**
   * Begins a task of the named executor. Closing the result ends it, and reports any lock that it
   * leaves held.
   */
  public static Registration task(String executor) {
    Holder atStart = Holders.find();
    int before = atStart.holdsAny() ? atStart.allHolds().size() : 0;
    return () -> {
      Holder me = Holders.find();
      if (me.holdsAny()) {
        reportLeftovers(me, executor, before);
      }
    };
  }

  /**
   * Returns the executors that a group iterates over, as Netty's do, or else the executor itself.
   */
  public static List<Executor> members(Executor executor) {
    List<Executor> members = new ArrayList<>();
    if (executor instanceof Iterable<?> group) {
      for (Object member : group) {
        if (member instanceof Executor single) {
          members.add(single);
        }
      }
    }
    return members.isEmpty() ? List.of(executor) : members;
  }

  static @Nullable String nameOf(Holder holder) {
    LoopMark mark = holder.loop;
    return mark != null && mark.inForce.getAsBoolean() ? mark.name : null;
  }

  boolean isWatching() {
    return watching;
  }

  void beforeLock(Holder me, RawLock lock, LockClass type) {
    if (!inForce.getAsBoolean()) {
      me.loop = null;
      return;
    }
    if (!lock.brief) {
      LockFaults.lockOnLoop(me, name, type);
    }
    if (executor.refersTo(null)) {
      watching = true; // There is no way to probe, so no reason to leave the fast path.
    } else if (!watching) {
      watching = true;
      later(() -> {
        watching = false;
        // A thread that has just seen `watching` needs a moment to note its hold.
        later(() -> probeIfHolding(me));
      });
    }
  }

  private static void later(Runnable job) {
    Object unused = TIMER.schedule(job, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void probeIfHolding(Holder holder) {
    Executor loop = executor.get();
    if (loop == null
        || probeQueued
        || (!holder.holdsAny() && holder.waiting == null)
        || !inForce.getAsBoolean()) {
      return;
    }
    probeQueued = true;
    try {
      loop.execute(() -> {
        probeQueued = false;
        if (holder.refersTo(Thread.currentThread())) {
          reportLeftovers(holder, name, 0);
        }
      });
    } catch (RuntimeException refused) {
      probeQueued = false;
    }
  }

  private static void reportLeftovers(Holder me, String executor, int skipped) {
    List<Hold> holds = me.allHolds();
    if (holds.size() <= skipped) {
      return;
    }
    LoopMark mark = me.loop;
    if (mark != null) {
      long start = holds.get(holds.size() - 1).start;
      if (start == mark.reportedStart) {
        return;
      }
      mark.reportedStart = start;
    }
    LockFaults.taskEndedHolding(me, executor, holds.subList(skipped, holds.size()));
  }
}
