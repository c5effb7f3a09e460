package dev.interlock.internal.lock;

/** Lets tests see which path a lock took. */
public final class Internals {
  private Internals() {}

  public static boolean holdsUntimed() {
    return Holder.isLeased(Holders.current().top);
  }

  public static void spill() {
    Holders.current().spill();
  }

  public static boolean holdsFromBefore(long nanoTime) {
    return Holders.current().allHolds().stream().anyMatch(hold -> hold.start - nanoTime < 0);
  }

  public static boolean isClockRunning() {
    return CoarseClock.now() != CoarseClock.STOPPED;
  }

  public static void stopClock() {
    CoarseClock.stop();
  }

  public static void startClock() {
    CoarseClock.keepRunning();
  }

  /** Starts the clock at a time long past, which is what a process finds after SIGCONT. */
  public static void startClockBehind(long nanos) {
    CoarseClock.startAt(CoarseClock.read() - (nanos & ~3L));
  }

  public static int leaseSlots() {
    return Lease.MAX_SLOTS;
  }

  public static int holders() {
    return Holders.all().size();
  }

  /**
   * Returns once the coarse clock has ticked twice and moved on by {@code nanos}, or has stopped.
   */
  public static void awaitCoarseNanos(long nanos) {
    long start = System.nanoTime();
    while (isClockRunning() && CoarseClock.previous() - start < nanos) {
      Thread.onSpinWait();
    }
  }
}
