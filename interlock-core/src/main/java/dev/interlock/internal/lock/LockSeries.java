package dev.interlock.internal.lock;

/**
 * The wait and hold times of one lock name, at one site and in one mode. Waits include those that
 * timed out.
 *
 * @param site class and method, such as {@code a.B.c}
 */
public record LockSeries(
    String lock, String site, Mode mode, Histogram.Values waits, Histogram.Values holds) {
  /** Returns the times of both series, under this one's labels. */
  public LockSeries plus(LockSeries other) {
    return new LockSeries(lock, site, mode, waits.plus(other.waits), holds.plus(other.holds));
  }
}
