package dev.interlock.explore.internal.run;

import dev.interlock.internal.Text;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * Overview. The thread with the turn may block where the explorer has no hook. If it needs a monitor or JDK lock that a
 * stopped task holds, the explorer has switched at a place where this order is impossible: the run is unwound and
 * skipped. Any other wait gets some patience, and then the crew is given up. Time is counted in ticks of bounded
 * length, so that a pause of the whole JVM is not held against the scenario. The run's state is read only while its
 * threads stand still.
 */
/** Watches a crew from the test's own thread. */
final class Supervisor {
  private static final long TICK_MILLIS = 2;
  private static final long LONGEST_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** A wait with no time-out gets this fraction of a step's time. */
  private static final int UNTIMED_SHARE = 5;

  private final Crew crew;
  private final Rules rules;
  private @Nullable Execution seen;
  private int seenProgress;
  private long stillNanos;
  private long waitingNanos;

  Supervisor(Crew crew, Rules rules) {
    this.crew = crew;
    this.rules = rules;
  }

  /** Returns the result or else, having dismissed the crew, the trace of the run that is stuck. */
  Trace watch(Future<Trace> result) {
    while (true) {
      long before = System.nanoTime();
      try {
        return result.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        Execution execution = crew.latest();
        long tick = Math.min(System.nanoTime() - before, LONGEST_TICK_NANOS);
        if (execution != null && isStuck(execution, tick)) {
          return giveUp(execution);
        }
      } catch (ExecutionException broken) {
        throw new IllegalStateException("The explorer failed", broken.getCause());
      } catch (InterruptedException interrupted) {
        crew.dismiss();
        crew.holder().interrupt();
        Thread.currentThread().interrupt();
        throw new AssertionError("The exploration was interrupted before its end", interrupted);
      }
    }
  }

  private boolean isStuck(Execution execution, long tick) {
    if (execution != seen || execution.progress != seenProgress) {
      seen = execution;
      seenProgress = execution.progress;
      stillNanos = 0;
      waitingNanos = 0;
      return false;
    }
    Carrier holder = crew.holder();
    Thread.State state = holder.getState();
    boolean waits = (state == Thread.State.BLOCKED || state == Thread.State.WAITING)
        && !holder.isWaitingForTurn()
        && !execution.isOver();
    stillNanos += tick;
    waitingNanos = waits ? waitingNanos + tick : 0;
    if (waits && unwindIfLockedOut(execution, holder)) {
      return false;
    }
    return stillNanos > rules.stepNanos()
        || waitingNanos > rules.stepNanos() / UNTIMED_SHARE
        || (waits && execution.runner.escape() != null);
  }

  private boolean unwindIfLockedOut(Execution execution, Carrier holder) {
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(holder.getId());
    Carrier owner = info == null ? null : carrier(info.getLockOwnerId());
    if (owner == null
        || !owner.isWaitingForTurn()
        || crew.holder() != holder
        || execution.progress != seenProgress) {
      return false;
    }
    if (execution.agenda.canRun() || execution.time.hasOneShots()) {
      execution.trace.skipped = true;
    } else {
      execution.fail(new Failure(
          Failure.Kind.WAITS_FOREVER,
          "Nothing can run: " + who(execution) + " needs a monitor or JDK lock"
              + UserCode.at(UserCode.in(holder.getStackTrace())) + ", whose holder is waiting."
              + Obligations.list(execution.obligations.waitsOfOthers())));
    }
    execution.end();
    return true;
  }

  private Trace giveUp(Execution execution) {
    Carrier holder = crew.holder();
    StackTraceElement[] stack = holder.getStackTrace();
    Throwable where = new Throwable("The stack of " + who(execution));
    where.setStackTrace(stack);
    execution.trace.fail(new Failure(
        Failure.Kind.STUCK, stuckText(execution, holder, UserCode.callIn(stack)), "", where));
    crew.dismiss();
    holder.interrupt();
    return execution.trace;
  }

  private String stuckText(Execution execution, Carrier holder, String call) {
    if (waitingNanos == 0) {
      return "The run never goes quiet: " + who(execution) + " has spent "
          + Times.text(Duration.ofNanos(rules.stepNanos())) + " on one step, and is in " + call
          + ". If that is no endless loop or real sleep, raise stepTimeout.";
    }
    Object blocker = LockSupport.getBlocker(holder);
    boolean future = blocker != null && blocker.getClass().getNestHost() == CompletableFuture.class;
    String waits = Obligations.list(execution.obligations.waitsOfOthers());
    if (execution.agenda.canRun() || !execution.time.timers().isEmpty()) {
      return "The explorer cannot switch threads in " + call + ", where " + who(execution)
          + " waits while other work is ready. Wait with run.await, run.drain or an Interlock lock."
          + waits;
    }
    return "Nothing can run, and " + who(execution) + " waits in " + call + " for "
        + (future
            ? "a future that can never complete"
            : "something that nothing in the run will do")
        + " (a lost wake-up)." + waits;
  }

  private @Nullable Carrier carrier(long id) {
    return crew.all.stream()
        .filter(carrier -> carrier.getId() == id)
        .findFirst()
        .orElse(null);
  }

  private static String who(Execution execution) {
    Task task = execution.running;
    return task == null ? "the test" : Text.quoted(task.lane.name);
  }
}
