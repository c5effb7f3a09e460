package dev.interlock.agent.internal.track;

/**
 * One acquisition, packed into a {@code long} so that a hook stores it with one write: the sort of
 * lock, the site, and for a bin of a map which bin. Plain numbers, since woven code passes them.
 */
public final class Access {
  /** A monitor. */
  public static final int MONITOR = 0;

  /** A bin of a {@code ConcurrentHashMap}. The map stands for the lock, whose object changes. */
  public static final int BIN = 1;

  /** A {@code ReentrantLock}. */
  public static final int LOCK = 2;

  /** A permit of a semaphore. */
  public static final int PERMIT = 3;

  /** A {@code ReentrantReadWriteLock}. */
  public static final int WRITE = 4;

  /** A {@code StampedLock}. */
  public static final int STAMP = 6;

  /** One of Interlock's own locks. */
  public static final int OWN = 8;

  /** Added to {@link #WRITE}, {@link #STAMP} or {@link #OWN} for reading. */
  public static final int READ = 1;

  /** Added for an attempt that would have given up. It is never stored. */
  public static final int TRIED = 16;

  /** Marks a lock that was held while its thread started another. */
  static final int HELD_AT_START = 16;

  /** Marks a lock that has been held since its thread handed something to another. */
  static final int HELD_AT_HAND_OFF = 1 << 30;

  private static final int SORT_MASK = 15;
  private static final int SITE_SHIFT = 5;

  private Access() {}

  /** Packs an acquisition. {@code bin} is the table's length plus the index, or zero. */
  public static long of(int sort, int site, int bin) {
    return ((long) bin << Integer.SIZE) | (site << SITE_SHIFT) | (sort & SORT_MASK);
  }

  /** Returns the sort, {@link #READ} included. */
  public static int sort(long access) {
    return (int) access & SORT_MASK;
  }

  /** Returns the sort without {@link #READ}. */
  public static int family(long access) {
    return isShared(access) ? sort(access) - READ : sort(access);
  }

  /** Returns the site's number in {@link Sites}. */
  public static int site(long access) {
    return ((int) access & ~HELD_AT_HAND_OFF) >>> SITE_SHIFT;
  }

  /** Returns whether the lock is taken for reading. */
  public static boolean isShared(long access) {
    return sort(access) > WRITE && (access & READ) != 0;
  }

  /** Returns whether a queued writer keeps new readers out of this sort of lock. */
  public static boolean favoursWriters(long access) {
    return family(access) == WRITE || family(access) == OWN;
  }

  /** Returns whether any thread may release this. */
  public static boolean isOwnerless(long access) {
    return sort(access) == PERMIT || family(access) == STAMP;
  }

  /**
   * Returns whether two acquisitions of one object are of the same lock. An object's monitor is not
   * the lock that it implements, and two bins are one if they were when the table was smaller.
   */
  public static boolean sameLock(long first, long second) {
    if (family(first) != family(second)) {
      return false;
    }
    int smallerTable = Integer.highestOneBit(Math.min(bin(first), bin(second)));
    return ((bin(first) ^ bin(second)) & (smallerTable - 1)) == 0;
  }

  /** Returns whether two threads can not have these two acquisitions of one object at once. */
  public static boolean excludes(long first, long second) {
    return sameLock(first, second) && !(isShared(first) && isShared(second));
  }

  /**
   * Returns whether taking a lock in this way, under {@code held} others, can be part of a cycle. A
   * request to write can even with nothing held, as it stops readers.
   */
  static boolean isRequest(int how, int held) {
    return how == WRITE || how == OWN || (held > 0 && (how & TRIED) == 0);
  }

  static boolean isMonitorOrBin(long access) {
    return sort(access) <= BIN;
  }

  private static int bin(long access) {
    return (int) (access >>> Integer.SIZE);
  }
}
