package dev.interlock.agent.internal.track;

import org.jspecify.annotations.Nullable;

/*
 * Overview. The JIT copies these methods into every method of the host that takes a lock, so their
 * size decides whether that method can still be inlined itself. They have no loop, call nothing that
 * is not as small, and allocate nothing. Each either does all of a hook's work and returns true, or
 * changes nothing and leaves it to Tracking, which the bridge keeps out of line.
 */
/** The usual case of each frequent hook. */
public final class FastPath {
  private static final int RESULT_READ = Event.RESULT_READ.number();
  private static final int SIGNALLED = Event.SIGNALLED.number();
  private static final int GUARDED_EXIT = Event.GUARDED_EXIT.number();

  private FastPath() {}

  /** As {@link Tracking#enter}. */
  public static boolean enter(Object lock, long access) {
    TrackedThread me = Threads.ifFast();
    return me != null && isRoutine(me, lock, access) && me.pushIfRoom(lock, access);
  }

  /** As {@link Tracking#touch}. */
  public static boolean touch(Object monitor, long access) {
    TrackedThread me = Threads.ifFast();
    return me != null && isRoutine(me, monitor, access);
  }

  /** As {@link Tracking#exit}. */
  public static boolean exit() {
    TrackedThread me = Threads.ifFast();
    return me != null && me.popIfMonitorOnTop();
  }

  /** As {@link Tracking#lockSite}. */
  public static boolean lockSite(int site) {
    TrackedThread me = Threads.ifFast();
    if (me == null) {
      return false;
    }
    me.nextSite = site;
    return true;
  }

  /** As {@link Tracking#locked}. */
  public static boolean locked(Object lock, int how) {
    TrackedThread me = Threads.ifFast();
    if (me == null || (Access.isOwnerless(how) && me.depth > 0)) {
      return false;
    }
    long access = Access.of(how, me.nextSite, 0);
    if ((Access.isRequest(how, me.depth) && !isRoutineRequest(me, lock, access))
        || !me.pushIfRoom(lock, access)) {
      return false;
    }
    me.nextSite = Sites.UNKNOWN;
    return true;
  }

  /** As {@link Tracking#unlocked}. */
  public static boolean unlocked(Object lock, int sort) {
    TrackedThread me = Threads.ifFast();
    return me != null && me.popIfOnTop(lock, sort);
  }

  /** As {@link Tracking#event}. The event is a constant in woven code, so one branch remains. */
  public static boolean event(@Nullable Object detail, int event) {
    if (event != SIGNALLED && event != GUARDED_EXIT) {
      return event == RESULT_READ && detail == null;
    }
    TrackedThread me = Threads.ifFast();
    return me != null && Signals.areSeenBy(me) && (event == SIGNALLED || me.popIfMonitorOnTop());
  }

  private static boolean isRoutine(TrackedThread me, Object lock, long access) {
    return me.depth == 0 || isRoutineRequest(me, lock, access);
  }

  /** Returns whether the {@link Recorder} would have nothing to do. */
  private static boolean isRoutineRequest(TrackedThread me, Object lock, long access) {
    return me.skips(access) || me.isOnTop(lock, access);
  }
}
