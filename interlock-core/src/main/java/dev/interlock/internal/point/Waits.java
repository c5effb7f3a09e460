package dev.interlock.internal.point;

import dev.interlock.internal.Scheduler;
import dev.interlock.internal.lock.LockInspector;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** How points block a thread: through its {@link Scheduler} if it has one. */
final class Waits {
  private Waits() {}

  /** Returns whether the future ended, in any way, within {@code nanos}. */
  static boolean await(CompletableFuture<?> future, long nanos, Supplier<String> what)
      throws InterruptedException {
    Scheduler scheduler = LockInspector.scheduler();
    if (scheduler != null) {
      return scheduler.await(future::isDone, what, Math.max(nanos, 0));
    }
    // Not future.get(): in a ForkJoinPool that runs other tasks on top of this one, and buries it.
    CountDownLatch ended = new CountDownLatch(1);
    whenEnded(future, ended::countDown);
    if (nanos != Scheduler.FOREVER) {
      return ended.await(nanos, TimeUnit.NANOSECONDS);
    }
    ended.await();
    return true;
  }

  /** Runs {@code action} when the future ends in any way. */
  static void whenEnded(CompletableFuture<?> future, Runnable action) {
    CompletableFuture<?> unused = future.handle((value, failure) -> {
      action.run();
      return null;
    });
  }

  /** Waits at a site, which can throw nothing checked: an interrupt ends the wait and is kept. */
  static void atSite(CompletableFuture<?> future, long nanos, Supplier<String> what) {
    try {
      await(future, nanos, what);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Keeps the processor busy for {@code nanos}, or until an interrupt. */
  static void spin(long nanos, Supplier<String> what) {
    if (LockInspector.scheduler() != null) {
      atSite(new CompletableFuture<>(), nanos, what); // Virtual time passes only in a wait.
      return;
    }
    long start = System.nanoTime();
    while (System.nanoTime() - start < nanos && !Thread.currentThread().isInterrupted()) {
      Thread.onSpinWait();
    }
  }
}
