package dev.interlock.agent.internal.track;

import java.util.Objects;

/*
 * Overview. A thread that gets past a wait, or past a guard that did not need to wait, comes after
 * those who have signalled on that lock. A database does both at every page latch, and the identity
 * hash of a held monitor is dear. So all signals of the JVM are one Traffic, and a thread that has
 * seen every one of them has nothing to do.
 */
/** The order that notifications and conditions put on threads. */
final class Signals {
  private static final Traffic TRAFFIC = Traffic.ofSignals();
  private static final int MAX_GUARDING_LOCKS = 4;

  private Signals() {}

  /** Returns whether a guard could order the thread after nothing new. */
  static boolean areSeenBy(TrackedThread me) {
    return me.seenSignals == TRAFFIC.all.get() && --me.untilCounted > 0;
  }

  /**
   * The thread notifies or signals. A condition of another make is of one of the locks it holds.
   */
  static void signal(TrackedThread me, Object lock) {
    if (me.holds(lock)) {
      HappensBefore.publishIn(me, TRAFFIC, lock);
      return;
    }
    for (int i = Math.max(0, me.depth - MAX_GUARDING_LOCKS); i < me.depth; i++) {
      HappensBefore.publishIn(me, TRAFFIC, Objects.requireNonNull(me.locks[i]));
    }
  }

  /** A condition is known by the lock that guards it, which is among the innermost few. */
  static void pastGuard(TrackedThread me) {
    for (int i = Math.max(0, me.depth - MAX_GUARDING_LOCKS); i < me.depth; i++) {
      HappensBefore.observeIn(me, TRAFFIC, Objects.requireNonNull(me.locks[i]), null);
    }
    noteSeen(me);
  }

  /** The thread leaves a monitor in a method that may wait on it. */
  static void guardedExit(TrackedThread me) {
    Object monitor = me.popMonitor();
    if (monitor != null) {
      HappensBefore.observeIn(me, TRAFFIC, monitor, null);
    }
    noteSeen(me);
  }

  private static void noteSeen(TrackedThread me) {
    TRAFFIC.count(me);
    long[] all = TRAFFIC.all.get();
    if (me.seenSignals != all && Clocks.covers(me.clock, all)) {
      me.seenSignals = all;
    }
  }
}
