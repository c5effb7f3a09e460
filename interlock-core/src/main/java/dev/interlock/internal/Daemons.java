package dev.interlock.internal;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Makes Interlock's own threads: daemons that inherit nothing from whichever host thread needed
 * them.
 */
public final class Daemons {
  /** The start of the name of each such thread. */
  public static final String PREFIX = "interlock-";

  private Daemons() {}

  /** Returns a factory of threads named {@code interlock-<job>}. */
  public static ThreadFactory factory(String job) {
    return task -> {
      Thread thread = new Thread(null, task, PREFIX + job, 0, false);
      thread.setDaemon(true);
      thread.setContextClassLoader(Daemons.class.getClassLoader());
      return thread;
    };
  }

  /**
   * Returns an executor that runs tasks in order on one thread, which exists only while there is
   * work. It rejects tasks beyond {@code capacity}.
   */
  public static ThreadPoolExecutor serial(String job, int capacity) {
    ThreadPoolExecutor executor = new ThreadPoolExecutor(
        1, 1, 1, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(capacity), factory(job));
    executor.allowCoreThreadTimeOut(true);
    return executor;
  }
}
