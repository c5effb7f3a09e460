package dev.interlock.diagnosis.internal.live;

import java.lang.management.LockInfo;
import java.lang.management.ThreadInfo;
import org.jspecify.annotations.Nullable;

/**
 * What the JVM tells of a platform thread without stopping it.
 *
 * @param id as the JVM knows it; before JDK 19, {@code info} has whatever {@code getId} returns
 * @param ownerId likewise, of the thread that owns what it is stopped at; -1 if none does
 * @param info has no stack
 * @param progress changes when the thread begins another wait or, if it is runnable, uses the CPU
 * @param unmoved whether the previous snapshot saw the same progress
 */
record Glance(long id, long ownerId, ThreadInfo info, long progress, boolean unmoved) {

  /** Returns what it is stopped at. */
  @Nullable
  LockInfo blocker() {
    return isCarrying() ? null : info.getLockInfo();
  }

  /** A carrier claims to wait for the virtual thread that it runs, and names it as the owner. */
  boolean isCarrying() {
    LockInfo lock = info.getLockInfo();
    return lock != null
        && info.getThreadState() == Thread.State.WAITING
        && lock.getClassName().equals("java.lang.VirtualThread")
        && ownerId > 0;
  }

  /** A thread that waits for a class, or for a virtual thread's monitor, may claim to run. */
  boolean isHaltedInJvm() {
    return unmoved && runsInJvm();
  }

  /** Returns whether the thread is where it was, behind the same owner. */
  boolean isLike(Glance earlier) {
    return progress == earlier.progress
        && ownerId == earlier.ownerId
        && runsInJvm() == earlier.runsInJvm();
  }

  boolean runsInJvm() {
    return info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative();
  }
}
