package dev.interlock.internal.lock;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One thread's right to take locks of one class some number of times without measuring them, and
 * its count of those that ended within a tick. They are all put down to the site that was sampled
 * when the lease began, so a counter that has been read never has to be corrected.
 */
final class Lease {
  static final Lease NONE = new Lease(null, null, 0);

  private final @Nullable LockClass type;
  private final @Nullable Series series;
  private final AtomicInteger settled = new AtomicInteger();
  private int limit;

  /** Written by the owner alone. */
  int used;

  Lease(@Nullable LockClass type, @Nullable Series series, int limit) {
    this.type = type;
    this.series = series;
    this.limit = limit;
  }

  boolean isFor(LockClass wanted) {
    return type == wanted;
  }

  boolean covers(LockClass wanted) {
    return type == wanted && used < limit;
  }

  /** Allows no further acquisition. Only the owner may call this. */
  void end() {
    limit = 0;
  }

  /**
   * Moves what has been counted since the last call into the histograms. Any thread may call this.
   */
  void settle() {
    if (type == null || series == null) {
      return;
    }
    int seen = used;
    int fresh = seen - settled.getAndAccumulate(seen, Math::max);
    if (fresh > 0) {
      series.waits.addShort(fresh);
      series.holds.addShort(fresh);
      type.meter.rebalance(-fresh);
    }
  }
}
