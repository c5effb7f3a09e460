package dev.interlock.explore.internal;

import java.util.concurrent.TimeUnit;

/** Lets real time pass. */
final class Pause {
  private Pause() {}

  /** Sleeps. An interrupt ends the sleep and is kept, so that it ends the exploration too. */
  static void of(long nanos) {
    try {
      TimeUnit.NANOSECONDS.sleep(nanos);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
