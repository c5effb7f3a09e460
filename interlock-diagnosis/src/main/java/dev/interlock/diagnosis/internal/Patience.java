package dev.interlock.diagnosis.internal;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/**
 * A time limit that counts only while this process runs. One that is suspended, as by
 * {@code SIGSTOP} or a paused machine, must not blame the other side for its own silence.
 */
public final class Patience {
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private Patience() {}

  /**
   * Waits for a result.
   *
   * @throws TimeoutException after the limit, or as soon as the wait is {@code hopeless}
   */
  public static <T> T await(Future<T> result, Duration limit, BooleanSupplier hopeless)
      throws ExecutionException, InterruptedException, TimeoutException {
    // A slice counts for its own length, however long it took.
    for (long left = limit.toNanos(); ; left -= SLICE_NANOS) {
      try {
        return result.get(Math.min(left, SLICE_NANOS), TimeUnit.NANOSECONDS);
      } catch (TimeoutException notYet) {
        if (left <= SLICE_NANOS || hopeless.getAsBoolean()) {
          throw notYet;
        }
      }
    }
  }
}
