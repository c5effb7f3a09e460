package dev.interlock.internal.point;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The stage of a task that may be parked. A thread that waits for a plain future helps to run what
 * is chained to it, so a test that released a task and then waited could resume the task itself.
 * Here, waiters wait for a second future, to which nothing is chained.
 */
class Resumable<T extends @Nullable Object> extends CompletableFuture<T> {
  private static final long MOMENT_NANOS = 10_000;

  private final CompletableFuture<@Nullable Void> ending = new CompletableFuture<>();

  Resumable() {
    Waits.whenEnded(this, () -> ending.complete(null));
  }

  @Override
  public final boolean complete(T value) {
    ending.complete(null); // First, since the rest of the task may take long.
    return super.complete(value);
  }

  @Override
  public final T get() throws InterruptedException, ExecutionException {
    if (!isDone()) {
      ending.get();
      awaitOutcome();
    }
    return super.get();
  }

  @Override
  public final T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!isDone()) {
      ending.get(timeout, unit);
      awaitOutcome();
    }
    return super.get();
  }

  @Override
  public final T join() {
    if (!isDone()) {
      ending.join();
      awaitOutcome();
    }
    return super.join();
  }

  private void awaitOutcome() {
    while (!isDone()) {
      LockSupport.parkNanos(MOMENT_NANOS);
    }
  }
}
