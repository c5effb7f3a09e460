package dev.interlock.internal;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/**
 * Holds up the JVM's exit, for a bounded time, while daemons have work pending. The shutdown hook
 * is registered only meanwhile, because a lasting one would pin Interlock's class loader.
 */
public final class ExitDelay {
  private final Thread hook = Daemons.factory("exit").newThread(this::delay);
  private final long patienceNanos;
  private final LongConsumer onGivingUp;
  private long pending;
  private volatile boolean exiting;

  /** Creates a delay that tells {@code onGivingUp} how much was pending when its time ran out. */
  public ExitDelay(Duration patience, LongConsumer onGivingUp) {
    this.patienceNanos = TimeUnit.NANOSECONDS.convert(patience);
    this.onGivingUp = onGivingUp;
  }

  /** Counts one piece of work, unless it throws. */
  public synchronized void begin() {
    if (pending == 0) {
      setHook(true);
    }
    pending++;
  }

  /** Undoes one {@link #begin}, and needs no heap. */
  public synchronized void end() {
    if (--pending == 0) {
      notifyAll();
      setHook(false);
    }
  }

  boolean isExiting() {
    return exiting;
  }

  private void setHook(boolean wanted) {
    try {
      if (wanted) {
        Runtime.getRuntime().addShutdownHook(hook);
      } else {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    } catch (IllegalStateException | IllegalArgumentException tooLate) {
      exiting = true;
    } catch (SecurityException | OutOfMemoryError refused) {
      // The work goes ahead all the same, and may be lost if the process ends just now.
    }
  }

  private void delay() {
    exiting = true;
    long left = awaitPending();
    if (left > 0) {
      onGivingUp.accept(left);
    }
  }

  private synchronized long awaitPending() {
    long start = System.nanoTime();
    try {
      for (long nanos = patienceNanos;
          pending > 0 && nanos > 0;
          nanos = patienceNanos - (System.nanoTime() - start)) {
        TimeUnit.NANOSECONDS.timedWait(this, nanos);
      }
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
    return pending;
  }
}
