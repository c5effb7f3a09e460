package dev.interlock.agent.internal.track;

import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** What each hook does on a thread of the host. No method here blocks on anything of the host's. */
public final class Tracking {
  /**
   * Fork-join tasks can be too small to afford an identity hash each. So all submissions are
   * published on one object, and all completions on another.
   */
  private static final Object FORKS = ForkJoinPool.class;

  private static final Object COMPLETIONS = ForkJoinTask.class;
  private static final int MAX_SIGNALLED_LOCKS = 4;

  private Tracking() {}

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

  /** Adds a hold, and returns false if instead the thread can be tracked no further. */
  private static boolean take(TrackedThread me, Object lock, long access, boolean isRequest) {
    int held;
    try {
      Threads.resume(me);
      held = me.push(lock, access);
    } catch (OutOfMemoryError noRoom) {
      giveUp(me);
      return false;
    }
    try {
      if (isRequest && !(held == 1 && me.repeatsPair(lock, access))) {
        Recorder.requested(me, held);
      }
    } catch (VirtualMachineError noRoom) {
      // The hold is on record, so the host must go on to take the lock and release it.
    }
    return true;
  }

  private static void giveUp(TrackedThread me) {
    me.muted = true;
    while (me.depth > 0) {
      me.removeAt(me.depth - 1);
    }
  }

  private static void released(TrackedThread me, @Nullable Object lock) {
    if (me.inheritedChecks > 0 && lock != null) {
      me.inheritedChecks--;
      try {
        HappensBefore.observeIfPresent(me, lock);
      } catch (VirtualMachineError noRoom) {
        me.incomplete = true;
      }
    }
  }

  /** Handles an event that concerns order or holders, on a thread that is not muted. */
  public static void event(TrackedThread me, Event event, Object subject, @Nullable Object detail) {
    switch (event) {
      case PUBLISH -> HappensBefore.publish(me, subject);
      case HAND_OVER -> HappensBefore.publishOnce(me, subject);
      case OBSERVE -> HappensBefore.observe(me, subject);
      case RESULT_READ -> observeIf(detail != null, me, subject);
      case THREAD_START -> starting(me, subject);
      case THREAD_JOINING -> Escorts.joining(me, (Thread) subject);
      case THREAD_END -> ending(me);
      case SIGNAL -> onHeldLocks(me, true);
      case WAITING -> retaking(me, JdkFields.lockOf(subject));
      case SIGNALLED -> onHeldLocks(me, false);
      case GUARDED_EXIT -> guardedExit(me);
      case WORKER_START -> {
        me.pool = subject;
        HappensBefore.observe(me, subject);
      }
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
      default -> forkJoin(me, event, subject);
    }
  }

  /** Notes that an event was lost, so that nothing is predicted from what the thread does next. */
  public static void lostEvent(TrackedThread me) {
    me.incomplete = true;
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

  private static void forkJoin(TrackedThread me, Event event, Object task) {
    switch (event) {
      case FORK -> HappensBefore.publish(me, FORKS);
      case FORKED_BEGIN -> {
        HappensBefore.observe(me, FORKS);
        me.beginTask(task, task);
      }
      case FORKED_END -> {
        me.endTask(task);
        HappensBefore.publish(me, COMPLETIONS);
      }
      case FORKED_DONE -> HappensBefore.publish(me, COMPLETIONS);
      case JOINING -> me.awaitedTask = task;
      case JOINED -> {
        me.awaitedTask = null;
        HappensBefore.observe(me, COMPLETIONS);
      }
      default -> throw new IllegalArgumentException(event.name());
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
    HappensBefore.publishOnce(me, thread);
  }

  private static void ending(TrackedThread me) {
    HappensBefore.publishOnce(me, Thread.currentThread());
    Threads.end(me);
  }

  /** A condition is known by the lock that guards it, which is among the innermost few. */
  private static void onHeldLocks(TrackedThread me, boolean publish) {
    for (int i = Math.max(0, me.depth - MAX_SIGNALLED_LOCKS); i < me.depth; i++) {
      Object lock = Objects.requireNonNull(me.locks[i]);
      if (publish) {
        HappensBefore.publish(me, lock);
      } else {
        HappensBefore.observe(me, lock);
      }
    }
  }

  /** A wait gives up one lock, and then asks for it again under all the others. */
  private static void retaking(TrackedThread me, Object lock) {
    if (me.depth < 2 || me.locks[me.depth - 1] == lock) {
      return;
    }
    HeldLocks.Entry[] holds = me.copy();
    long access = -1;
    for (int i = holds.length - 1; i >= 0; i--) {
      if (holds[i].lock == lock) {
        access = holds[i].access;
        me.removeAt(i);
      }
    }
    try {
      if (access != -1) {
        Recorder.requested(me, me.push(lock, access));
      }
    } finally {
      me.depth = 0;
      for (HeldLocks.Entry held : holds) {
        me.push(held.lock, held.access);
      }
    }
  }

  private static void guardedExit(TrackedThread me) {
    Object monitor = me.popMonitor();
    if (monitor != null) {
      HappensBefore.observe(me, monitor);
    }
  }

  private static void dropStamp(TrackedThread me, Object lock) {
    if (!me.pop(lock, Access.STAMP)) {
      me.pop(lock, Access.STAMP + Access.READ);
    }
  }
}
