package dev.interlock.explore.internal;

import dev.interlock.internal.Daemons;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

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

  /** Returns whether a thread is another than the caller, and neither the JVM's nor Interlock's. */
  static boolean isOutsider(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    return thread != Thread.currentThread()
        && group != null
        && group.getParent() != null
        && !group.getName().equals("InnocuousThreadGroup")
        && !thread.getName().startsWith(Daemons.PREFIX);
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
      blocker = lockOf(condition);
    }
    return (blocker instanceof AbstractQueuedSynchronizer lock && lock.isQueued(thread))
        || (isTimer(thread) && thread.getState() == Thread.State.BLOCKED);
  }

  /** A condition does not reveal its lock, but shows it to a stream that it is written to. */
  private static @Nullable Object lockOf(AbstractQueuedSynchronizer.ConditionObject condition) {
    try (LockFinder finder = new LockFinder()) {
      finder.writeObject(condition);
      return finder.lock;
    } catch (IOException unreadable) {
      return null;
    }
  }

  private static final class LockFinder extends ObjectOutputStream {
    @Nullable
    Object lock;

    LockFinder() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
      if (object instanceof AbstractQueuedSynchronizer) {
        lock = object;
        return null;
      }
      return object;
    }
  }
}
