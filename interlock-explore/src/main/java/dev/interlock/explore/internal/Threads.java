package dev.interlock.explore.internal;

import dev.interlock.explore.internal.run.SerialField;
import dev.interlock.internal.Daemons;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;

/** What can be told of the threads outside a run. */
final class Threads {
  private static final int MAX_THREADS = 512;

  private Threads() {}

  static List<Thread> all() {
    ThreadGroup root = Objects.requireNonNull(Thread.currentThread().getThreadGroup());
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[MAX_THREADS];
    return Arrays.asList(threads).subList(0, root.enumerate(threads));
  }

  /**
   * Returns whether a thread is another than the caller, and not one that the JVM, Interlock or a
   * test runner keeps for itself.
   */
  static boolean isOutsider(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    String name = thread.getName();
    return thread != Thread.currentThread()
        && group != null
        && group.getParent() != null
        && !group.getName().equals("InnocuousThreadGroup")
        && !name.startsWith(Daemons.PREFIX)
        && !name.startsWith("surefire-")
        && !name.equals("junit-jupiter-timeout-watcher");
  }

  /** Returns the stem of a thread's name, which the workers of one pool share. */
  static String poolOf(Thread thread) {
    String name = thread.getName();
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return name.substring(0, end);
  }

  /** Returns whether it is the thread of a {@link java.util.Timer}. */
  static boolean isTimer(Thread thread) {
    return thread.getClass().getName().equals("java.util.TimerThread");
  }

  /** Returns the processor time that a thread has used, or -1 once it has ended. */
  static long cpuNanos(Thread thread) {
    return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
  }

  /**
   * Returns whether a waiting thread has been called and has yet to wake. The caller leaves that
   * trace itself: a notified thread counts as blocked, and a signalled one is queued for the lock.
   */
  static boolean isSummoned(Thread thread) {
    if (thread instanceof ForkJoinWorkerThread worker) {
      return worker.getPool().hasQueuedSubmissions();
    }
    Object blocker = LockSupport.getBlocker(thread);
    if (blocker instanceof AbstractQueuedSynchronizer.ConditionObject condition) {
      blocker = LockOfCondition.FIELD.in(condition);
    }
    return (blocker instanceof AbstractQueuedSynchronizer lock && lock.isQueued(thread))
        || (isTimer(thread) && thread.getState() == Thread.State.BLOCKED);
  }

  /** Returns whether a call of this thread would show, as {@link #isSummoned} or as time used. */
  static boolean showsSummons(Thread thread) {
    // A fork-join task may be taken back by whoever gave it.
    return isTimer(thread)
        || (LockSupport.getBlocker(thread) instanceof AbstractQueuedSynchronizer.ConditionObject
            && !(thread instanceof ForkJoinWorkerThread));
  }

  /** A condition does not reveal its lock. */
  private static final class LockOfCondition {
    static final SerialField FIELD = Arrays.stream(
            AbstractQueuedSynchronizer.ConditionObject.class.getDeclaredFields())
        .filter(field -> field.getType() == AbstractQueuedSynchronizer.class)
        .map(SerialField::new)
        .findFirst()
        .orElseThrow();
  }
}
