package dev.interlock.watchdog.internal.bundle;

/**
 * How much a directory of bundles may hold.
 *
 * @param count the number of bundles
 * @param bytes their size in all, and so also the most for one
 */
public record Limits(int count, long bytes) {
  public static final Limits DEFAULT = new Limits(10, 256L << 20);

  static final long MIN_BYTES = 64 << 10;

  /** Refuses limits that leave no room for a bundle. */
  public Limits {
    if (count < 1 || bytes < MIN_BYTES) {
      throw new IllegalArgumentException("Bundles need room for at least one, of " + MIN_BYTES
          + " bytes, not for " + count + " of " + bytes + " bytes in all");
    }
  }
}
