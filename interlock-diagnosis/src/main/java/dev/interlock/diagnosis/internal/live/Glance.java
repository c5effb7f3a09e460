package dev.interlock.diagnosis.internal.live;

import java.lang.management.ThreadInfo;

/**
 * What the JVM tells of a platform thread without stopping it.
 *
 * @param info has no stack
 * @param progress changes when the thread begins another wait or, if it is runnable, uses the CPU
 * @param unmoved whether the previous snapshot saw the same progress
 */
record Glance(ThreadInfo info, long progress, boolean unmoved) {
  long id() {
    return info.getThreadId();
  }

  /** A thread that waits for a class, or for a virtual thread's monitor, may claim to run. */
  boolean isHaltedInJvm() {
    return unmoved && info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative();
  }
}
