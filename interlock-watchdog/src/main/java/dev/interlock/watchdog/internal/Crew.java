package dev.interlock.watchdog.internal;

import dev.interlock.internal.Daemons;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads of one watchdog. They exist only while they have work, and all end with it. */
public final class Crew {
  private static final long IDLE_SECONDS = 20;

  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final List<ThreadPoolExecutor> pools = new CopyOnWriteArrayList<>();

  /** Returns an executor that runs tasks in order, and refuses those beyond {@code capacity}. */
  public ThreadPoolExecutor serial(String job, int capacity) {
    return pool(job, 1, 1, new LinkedBlockingQueue<>(capacity));
  }

  /** Returns an executor that starts each task at once, and refuses those beyond {@code limit}. */
  public ThreadPoolExecutor parallel(String job, int limit) {
    return pool(job, 0, limit, new SynchronousQueue<>());
  }

  private ThreadPoolExecutor pool(String job, int core, int limit, BlockingQueue<Runnable> queue) {
    ThreadFactory daemons = Daemons.factory(job);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(core, limit, IDLE_SECONDS, TimeUnit.SECONDS, queue, task -> {
          threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
          Thread thread = daemons.newThread(task);
          threads.add(thread);
          return thread;
        });
    pool.allowCoreThreadTimeOut(true);
    pools.add(pool);
    return pool;
  }

  /** Takes no more work on one executor, and waits a while for what it has. */
  static void finish(ExecutorService executor, Duration limit) {
    executor.shutdown();
    try {
      executor.awaitTermination(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Lets queued work finish for {@code grace}, then interrupts it and waits as long again. */
  void dismiss(Duration grace) {
    boolean interrupted = Thread.interrupted();
    pools.forEach(ThreadPoolExecutor::shutdown);
    interrupted |= join(grace);
    pools.forEach(ThreadPoolExecutor::shutdownNow);
    if (threads.contains(Thread.currentThread())) {
      Thread.interrupted(); // A listener that closes its watchdog has just interrupted itself.
    }
    interrupted |= join(grace);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns whether the wait was interrupted. */
  private boolean join(Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      for (Thread thread : threads) {
        if (!thread.equals(Thread.currentThread())) {
          TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
      }
      return false;
    } catch (InterruptedException interrupted) {
      return true;
    }
  }
}
