package dev.interlock.agent.internal.confirm;

import dev.interlock.agent.internal.predict.Realisation;
import dev.interlock.agent.internal.track.Frames;
import dev.interlock.agent.internal.track.HeldLocks;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.agent.internal.weave.Rewrite;
import dev.interlock.diagnosis.internal.jdk.Peek;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A thread that is about to make the request of some role, and holds that role's lock, is
 * held until every role of the cycle has a thread. All are then let go together, and block on each
 * other by themselves. Holding only delays a thread, so whatever follows is a schedule that the
 * program could have had. Nothing here declares success: a prediction is confirmed when the wait
 * graph finds a hang at its sites.
 *
 * A held thread can keep another from ever reaching its site, if that one needs the same lock on
 * the way. The staged mode therefore first holds each thread before its outer lock.
 */
/** Steers a run into predicted cycles. */
public final class Confirmer {
  private static final int MAX_STACK_WALKS = 500_000;
  private static final long POLL_MILLIS = 5;
  private static final int POLLS_FOR_WRITER = 400;

  private static final List<Peek> SYNCHRONIZERS = List.of(
      Peek.at("java.util.concurrent.locks.ReentrantLock", "sync"),
      Peek.at("java.util.concurrent.locks.ReentrantReadWriteLock$ReadLock", "sync"),
      Peek.at("java.util.concurrent.locks.ReentrantReadWriteLock$WriteLock", "sync"));

  private final List<Trap> traps = new ArrayList<>();
  private final Sites sites;
  private final boolean staged;
  private final AtomicInteger walksLeft = new AtomicInteger(MAX_STACK_WALKS);

  /** Creates a confirmer that holds no thread for longer than {@code hold} at a time. */
  public Confirmer(List<Finding> predictions, Duration hold, boolean staged, Sites sites) {
    predictions.forEach(predicted -> traps.add(new Trap(predicted, hold.toNanos())));
    this.staged = staged;
    this.sites = sites;
  }

  /** Returns the rewrite that makes threads call {@link #approach}. */
  public Rewrite rewrite() {
    List<List<Location>> stacks = new ArrayList<>();
    for (Trap trap : traps) {
      for (Role role : trap.roles) {
        stacks.add(role.request());
        stacks.add(staged ? role.first() : List.of());
      }
    }
    return new ApproachRewrite(stacks);
  }

  /** Returns the predictions that a hang confirms, with its threads and stacks. */
  public List<Finding> confirmedBy(Finding hang) {
    return traps.stream()
        .map(trap -> trap.predicted)
        .filter(predicted -> Realisation.isRealised(predicted, hang, sites))
        .map(predicted -> new Finding(
            Kind.DEADLOCK,
            Status.CONFIRMED,
            hang.summary(),
            predicted.advice(),
            hang.threads(),
            predicted.locations(),
            hang.bystanders()))
        .toList();
  }

  /**
   * Holds the current thread, which is muted, if it is at a site of a predicted cycle.
   *
   * @param lock what the code is about to lock or call, if known
   * @param inCaller whether the thread is one call above the site
   */
  public void approach(TrackedThread me, @Nullable Object lock, boolean inCaller) {
    if ((me.holdsNothing() && !staged && !hasQueuedWriter()) || walksLeft.get() <= 0) {
      return;
    }
    Arrival arrival = new Arrival(lock == null ? null : trackedAs(lock));
    HeldLocks.Entry[] holds = me.copy();
    List<Location> stack = null;
    for (Trap trap : traps) {
      for (Role role : trap.isArmed() ? trap.roles : List.<Role>of()) {
        List<Object> held = heldFor(role, holds);
        if (staged || role.queuedWriter() || !held.isEmpty()) {
          stack = stack != null ? stack : walk();
          enrol(arrival, trap, role, held, stack, inCaller);
        }
      }
    }
    if (!arrival.traps.isEmpty()) {
      hold(arrival);
    }
  }

  /** Returns the object by which the hooks know a lock, or null if it is a wrapper of some sort. */
  private static @Nullable Object trackedAs(Object lock) {
    for (Peek synchronizer : SYNCHRONIZERS) {
      if (synchronizer.isIn(lock)) {
        return synchronizer.of(lock);
      }
    }
    boolean wrapper =
        lock instanceof Lock || lock.getClass().getName().startsWith("dev.interlock.lock.");
    return wrapper ? null : lock;
  }

  private boolean hasQueuedWriter() {
    for (Trap trap : traps) {
      for (Role role : trap.roles) {
        if (role.queuedWriter()) {
          return true;
        }
      }
    }
    return false;
  }

  private List<Location> walk() {
    walksLeft.decrementAndGet();
    return Location.of(Frames.fromSite());
  }

  private List<Object> heldFor(Role role, HeldLocks.Entry[] holds) {
    List<Object> held = new ArrayList<>();
    for (HeldLocks.Entry entry : holds) {
      if (Objects.equals(sites.of(entry.access), role.heldSite())) {
        held.add(entry.lock);
      }
    }
    return held;
  }

  private void enrol(
      Arrival arrival,
      Trap trap,
      Role role,
      List<Object> held,
      List<Location> stack,
      boolean inCaller) {
    if ((role.queuedWriter() || !held.isEmpty()) && isAt(role.request(), stack, inCaller)) {
      arrival.requests.put(role, held);
    } else if (staged && isAt(role.first(), stack, inCaller)) {
      arrival.firsts.add(role);
    } else {
      return;
    }
    if (!arrival.traps.contains(trap)) {
      arrival.traps.add(trap);
    }
  }

  private boolean isAt(List<Location> expected, List<Location> stack, boolean inCaller) {
    if (!inCaller) {
      return Role.matches(expected, stack);
    }
    return expected.size() > 1
        && !sites.locksByInstruction(expected.get(0))
        && Role.matches(expected.subList(1, expected.size()), stack);
  }

  private synchronized void hold(Arrival arrival) {
    long start = System.nanoTime();
    try {
      for (Trap trap : arrival.traps) {
        trap.arrive(arrival);
      }
      notifyAll();
      while (!arrival.released) {
        long left = limit(arrival) - (System.nanoTime() - start);
        if (left <= 0) {
          return;
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
      awaitWriters(arrival.after);
    } catch (InterruptedException forTheHost) {
      Thread.currentThread().interrupt();
    } finally {
      for (Trap trap : arrival.traps) {
        trap.leave(arrival, System.nanoTime() - start);
      }
    }
  }

  private static long limit(Arrival arrival) {
    long longest = 0;
    for (Trap trap : arrival.traps) {
      longest = Math.max(longest, trap.holdNanos());
    }
    return longest;
  }

  private void awaitWriters(List<Thread> writers) throws InterruptedException {
    for (Thread writer : writers) {
      for (int i = 0; i < POLLS_FOR_WRITER && !isParked(writer); i++) {
        wait(POLL_MILLIS);
      }
    }
  }

  private static boolean isParked(Thread thread) {
    return LockSupport.getBlocker(thread) != null;
  }
}
