package dev.interlock.testing;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Waits for a state that nothing announces, such as another thread's being blocked. */
public final class Await {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final Duration PAUSE = Duration.ofMillis(2);

  private Await() {}

  /** Returns once the condition holds. Fails if it throws, or does not hold in time. */
  public static void until(Callable<Boolean> condition) {
    until(condition, () -> "the condition");
  }

  /** As {@link #until(Callable)}, and on a time-out says {@code what} was awaited. */
  public static void until(Callable<Boolean> condition, Supplier<String> what) {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    while (!holds(condition)) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Waited " + TIMEOUT.toSeconds() + " s for " + what.get());
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  private static boolean holds(Callable<Boolean> condition) {
    try {
      return condition.call();
    } catch (Exception failure) {
      throw new AssertionError("The awaited condition failed", failure);
    }
  }
}
