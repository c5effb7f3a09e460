package dev.interlock.internal.point;

import java.util.concurrent.CompletableFuture;

/**
 * Carries on a task that is parked in a chain of stages, and shows an {@link Interceptor} which.
 *
 * @param completion completes {@code stage}
 */
public record Resumption(CompletableFuture<?> stage, Runnable completion) implements Runnable {
  @Override
  public void run() {
    completion.run();
  }
}
