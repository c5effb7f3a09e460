package dev.interlock.agent.internal.track;

import java.interlock.Hooks;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.AbstractQueuedLongSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Runs each hook once before any class is woven. The first run loads classes and links call sites,
 * which takes locks of the JDK; later a hook may run inside those very locks.
 */
public final class WarmUp {
  private WarmUp() {}

  /** Does so on the current thread, and leaves it as if it had never met a hook. */
  public static void run() {
    TrackedThread me = Threads.current();
    Object outer = new Object();
    Object inner = new Object();
    synchronized (outer) {
      Hooks.monitorEnter(outer, Sites.UNKNOWN);
      Hooks.binEnter(inner, new Object[1], 0, Sites.UNKNOWN);
      Hooks.monitorExit();
      Tracking.event(me, Event.PUBLISH, inner, null);
      Escort.by(me, 0, null);
      Hooks.monitorExit();
    }
    Hooks.locked(inner, Access.STAMP);
    new Threads.Leak(me.copy()[0], Thread.currentThread()).lock.clear();
    Hooks.unlocked(inner, Access.STAMP);
    Hooks.locked(inner, Access.WRITE);
    Hooks.unlocked(inner, Access.WRITE);
    Hooks.flagRead(null, 0);
    Tracking.event(me, Event.HAND_OVER, inner, null);
    Tracking.event(me, Event.SIGNALLED, inner, null);
    Tracking.event(me, Event.JOINED, inner, null);
    Tracking.event(me, Event.PERMIT_TAKEN, inner, new Semaphore(0));
    Tracking.event(me, Event.PERMIT_RETURNED, inner, null);
    for (Occurrence occurrence : Occurrences.drain()) {
      Recorder.forget(occurrence.dependency);
    }
    readFields(new ReentrantLock().newCondition());
    readFields(new AbstractQueuedLongSynchronizer() {}.new ConditionObject());
    me.recent = null;
  }

  private static void readFields(Condition condition) {
    Object lock = JdkFields.lockOf(condition);
    JdkFields.isFree(lock);
    JdkFields.isNotOwned(lock);
  }
}
