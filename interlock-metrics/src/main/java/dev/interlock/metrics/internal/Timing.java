package dev.interlock.metrics.internal;

import dev.interlock.internal.lock.Histogram;
import dev.interlock.internal.lock.LockSeries;

/** The histograms. Each is labelled by lock, site and mode. */
public enum Timing {
  WAIT("lock.wait", "Time spent waiting for a lock"),
  HOLD("lock.hold", "Time for which a lock was held");

  /** Dotted, with no prefix and no unit. */
  public final String id;

  public final String help;

  Timing(String id, String help) {
    this.id = id;
    this.help = help;
  }

  public Histogram.Values of(LockSeries series) {
    return this == WAIT ? series.waits() : series.holds();
  }
}
