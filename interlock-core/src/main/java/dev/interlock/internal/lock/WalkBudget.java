package dev.interlock.internal.lock;

import java.util.concurrent.TimeUnit;

/**
 * Keeps the sampling of sites, over all lock names together, to about 10,000 stack walks a second.
 * A thousand busy names, each sampled as often as one alone, would spend a third of a core on them.
 * The fields are updated racily, which only moves a sample.
 */
final class WalkBudget {
  private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int WALKS_IN_A_PERIOD = 1000;
  private static final int MAX_STRETCH = 256;

  private static long periodStart = System.nanoTime();
  private static int walks;
  private static int stretch = 1;

  private WalkBudget() {}

  /** Returns how many times longer than usual each name is to go between samples. */
  static int stretch() {
    return stretch;
  }

  /** Counts a walk, and returns the {@link #stretch}. */
  static int spend(long now) {
    long periods = (now - periodStart) / PERIOD_NANOS;
    if (periods > 0) {
      long rate = walks / periods;
      if (rate > WALKS_IN_A_PERIOD) {
        stretch = Math.min(stretch * 2, MAX_STRETCH);
      } else if (rate < WALKS_IN_A_PERIOD / 4) {
        stretch = (int) Math.max(stretch / (periods + 1), 1);
      }
      periodStart = now;
      walks = 0;
    }
    walks++;
    return stretch;
  }
}
