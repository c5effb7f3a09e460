package dev.interlock.diagnosis.internal;

import dev.interlock.internal.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Work on a daemon of its own, because it may never end: it loads classes, or stops the JVM. */
public final class Errand<T> {
  public static final String THREAD_NAME = Daemons.PREFIX + "dump";

  private final FutureTask<T> task;
  private final Thread thread;

  /** Starts the work. */
  public Errand(Callable<T> work) {
    task = new FutureTask<>(work);
    thread = Daemons.factory("dump").newThread(task);
    thread.start();
  }

  /** Waits for the thread to end, and returns whether it has. */
  public boolean endsWithin(Duration limit) throws InterruptedException {
    TimeUnit.NANOSECONDS.timedJoin(thread, limit.toNanos());
    return !thread.isAlive();
  }

  /**
   * Returns the result, or fails if the work does, or takes too long, or the wait is interrupted.
   */
  public T result(Duration limit) throws IOException {
    try {
      if (!endsWithin(limit) && !task.isDone()) {
        throw new IOException("it took more than " + limit.toSeconds() + " s");
      }
      return task.get();
    } catch (ExecutionException failed) {
      throw new IOException(failed.getCause());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IOException(interrupted);
    }
  }

  public boolean isDone() {
    return task.isDone();
  }
}
