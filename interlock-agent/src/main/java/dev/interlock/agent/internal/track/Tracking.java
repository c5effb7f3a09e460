package dev.interlock.agent.internal.track;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What each hook does on a thread of the host. No method here blocks on anything of the host's. */
public final class Tracking {
  /** What the threads that keep the JVM alive had done when they ended. */
  private static final GrowingClock ENDED = new GrowingClock();

  /** A wait of this length stands for one with no time-out, which a pool does not offer. */
  private static final long FOR_GOOD_NANOS = TimeUnit.HOURS.toNanos(1);

  private Tracking() {}

  /**
   * Renews what threads may spend on recording. The agent's thread calls it four times a second.
   */
  public static void tick() {
    Recorder.tick();
    Traffic.tick();
    Threads.suspendFastPaths();
  }

  /** Notes a monitor or a bin. */
  public static void enter(Object lock, long access) {
    TrackedThread me = Threads.current();
    if (!me.muted) {
      take(me, lock, access, me.depth > 0);
    }
  }

  /** Notes a monitor under which nothing can happen before it is released. */
  public static void touch(Object monitor, long access) {
    TrackedThread me = Threads.current();
    if (!me.muted && take(me, monitor, access, me.depth > 0)) {
      released(me, me.popMonitor());
    }
  }

  /** Undoes the latest {@link #enter}. */
  public static void exit() {
    TrackedThread me = Threads.current();
    if (!me.muted) {
      released(me, me.popMonitor());
    }
  }

  /** Notes where the next {@link #locked} is called from. */
  public static void lockSite(int site) {
    Threads.current().nextSite = site;
  }

  /** Notes any other lock; {@code how} is its sort, perhaps with {@link Access#TRIED}. */
  public static void locked(Object lock, int how) {
    TrackedThread me = Threads.current();
    long access = Access.of(how, me.nextSite, 0);
    me.nextSite = Sites.UNKNOWN;
    if (!me.muted && (!Access.isOwnerless(access) || Ownerless.admit(me, lock))) {
      take(me, lock, access, Access.isRequest(how, me.depth));
    }
  }

  /** Undoes one {@link #locked}. */
  public static void unlocked(Object lock, int sort) {
    TrackedThread me = Threads.current();
    if (me.muted) {
      return;
    }
    if (Access.isOwnerless(sort)) {
      Ownerless.release(me, lock, sort);
    } else if (me.pop(lock, sort)) {
      released(me, lock);
    }
  }

  /** Adds a hold, and returns false if there is no room for it. */
  private static boolean take(TrackedThread me, Object lock, long access, boolean isRequest) {
    int held;
    try {
      Threads.resume(me);
      held = me.push(lock, access);
    } catch (OutOfMemoryError noRoom) {
      me.incomplete = true;
      return false;
    }
    try {
      if (isRequest) {
        Recorder.requested(me, held);
      }
    } catch (VirtualMachineError noRoom) {
      // The hold is on record, so the host must go on to take the lock and release it.
    }
    return true;
  }

  private static void released(TrackedThread me, @Nullable Object lock) {
    if (me.inheritedChecks > 0 && lock != null) {
      me.inheritedChecks--;
      try {
        HappensBefore.observeIfPresent(me, lock);
      } catch (VirtualMachineError noRoom) {
        HappensBefore.lostOrder = true;
      }
    }
  }

  /** Handles an event that concerns order or holders, on a thread that is not muted. */
  public static void event(TrackedThread me, Event event, Object subject, @Nullable Object detail) {
    try {
      dispatch(me, event, subject, detail);
    } catch (VirtualMachineError | LinkageError noRoom) {
      HappensBefore.lostOrder = true;
    }
  }

  private static void dispatch(
      TrackedThread me, Event event, Object subject, @Nullable Object detail) {
    switch (event) {
      case PUBLISH -> HappensBefore.publish(me, subject);
      case HAND_OVER -> HappensBefore.handOver(me, subject, null);
      case OBSERVE -> HappensBefore.observe(me, subject);
      case DEQUEUED -> HappensBefore.observeIn(me, Traffic.of(subject), subject, detail);
      case RESULT_READ -> observeIf(detail != null, me, subject);
      case THREAD_START -> starting(me, subject);
      case ENQUEUED -> HappensBefore.handOver(me, subject, detail);
      case THREAD_END -> ending(me);
      case ALL_ENDED -> HappensBefore.follow(me, ENDED.get());
      case SIGNAL -> Signals.signal(me, JdkFields.lockOf(subject));
      case WAITING -> waiting(me, JdkFields.lockOf(subject));
      case SIGNALLED -> Signals.pastGuard(me);
      case GUARDED_EXIT -> Signals.guardedExit(me);
      case WORKER_START -> {
        me.pool = subject;
        HappensBefore.observe(me, subject);
        Workers.betweenTasks(me);
      }
      case WORKER_IDLE -> {
        StaleHolds.drop(me, me.depth);
        Workers.betweenTasks(me);
      }
      case WORKER_END -> {
        Workers.afterAllTasks(me);
        HappensBefore.publish(me, subject);
      }
      case AWAITING_POOL -> me.awaitsPoolForGood = (Long) subject >= FOR_GOOD_NANOS;
      case CONTENDED, CONTENDED_SHARED -> Contention.begin(me, event == Event.CONTENDED_SHARED);
      case WAITED -> Contention.end(me, subject);
      case TASK_RUN -> {
        me.turns++;
        HappensBefore.observe(me, subject);
      }
      case LOOP_START -> me.eventLoop = true;
      case LOOP_TURN -> {
        me.turns++;
        me.working = true;
      }
      case LOOP_REST -> me.working = false;
      case COMPUTING -> me.beginTask(subject, detail);
      case COMPUTED -> me.endTask(subject);
      case PERMIT_TAKEN -> Ownerless.permitTaken(me, subject, detail);
      case PERMIT_RETURNED -> Ownerless.permitReturned(me, subject, false);
      case PERMITS_RETURNED -> Ownerless.permitReturned(me, subject, true);
      case STAMP_CONVERTED -> dropStamp(me, subject);
      case BORROWING, BORROWED, CONNECTION_USED, CONNECTION_CLOSED ->
        connectionEvent(me, event, subject, detail);
      default -> ForkJoins.event(me, event, subject);
    }
  }

  private static void connectionEvent(
      TrackedThread me, Event event, Object subject, @Nullable Object detail) {
    me.muted = true;
    try {
      Loans.event(me, event, subject, detail);
    } finally {
      me.muted = false;
    }
  }

  private static void observeIf(boolean condition, TrackedThread me, Object subject) {
    if (condition) {
      HappensBefore.observe(me, subject);
    }
  }

  private static void starting(TrackedThread me, Object thread) {
    for (int i = 0; i < me.depth; i++) {
      if (Access.site(me.accesses[i]) != Sites.UNKNOWN && !Access.isShared(me.accesses[i])) {
        me.accesses[i] |= Access.HELD_AT_START;
        HappensBefore.anyLockHeldAtStart = true;
      }
    }
    HappensBefore.handOver(me, thread, null);
  }

  private static void ending(TrackedThread me) {
    Workers.afterAllTasks(me);
    HappensBefore.handOver(me, Thread.currentThread(), null);
    if (!Thread.currentThread().isDaemon()) {
      ENDED.add(me.clock);
    }
    StaleHolds.drop(me, me.depth);
    Threads.end(me);
  }

  /** A condition of another make is taken to be of the innermost lock. */
  private static void waiting(TrackedThread me, Object lock) {
    if (me.holds(lock)) {
      Escorts.givingUp(me, lock);
      retaking(me, lock);
    } else if (me.depth > 0) {
      Escorts.givingUp(me, Objects.requireNonNull(me.locks[me.depth - 1]));
    }
  }

  /** A wait gives up one lock, and then asks for it again under all the others. */
  private static void retaking(TrackedThread me, Object lock) {
    if (me.depth < 2 || me.locks[me.depth - 1] == lock) {
      return;
    }
    HeldLocks.Entry[] holds = me.copy();
    long access = 0;
    for (int i = holds.length - 1; i >= 0; i--) {
      if (holds[i].lock == lock) {
        access = holds[i].access;
        me.removeAt(i);
      }
    }
    try {
      Recorder.requested(me, me.push(lock, access));
    } finally {
      me.depth = 0;
      for (HeldLocks.Entry held : holds) {
        me.push(held.lock, held.access);
      }
    }
  }

  private static void dropStamp(TrackedThread me, Object lock) {
    if (!me.pop(lock, Access.STAMP)) {
      me.pop(lock, Access.STAMP + Access.READ);
    }
  }
}
