package dev.interlock.internal.point;

import java.util.concurrent.atomic.AtomicLong;

/** What all the points of one kind and name share. */
abstract class Site {
  /*
   * Overview. Arming anything starts a new epoch. The first pass of a site in each epoch takes the
   * slow path, which notes that the site was reached and, if nothing concerns it, marks it quiet for
   * the rest of the epoch. So an unarmed site costs two loads and no store, and a gate that nobody
   * reaches can still list the sites that were.
   *
   * Arming publishes first and advances the epoch second; the slow path reads the epoch first and
   * looks second. A pass that misses a new gate therefore marks only an epoch that is already over.
   */
  private static final Object EPOCH_LOCK = new Object();
  private static volatile long epoch = 1;

  final String name;
  volatile boolean declared;

  private final AtomicLong reachedIn = new AtomicLong();
  private volatile long quietIn;

  Site(String name) {
    this.name = name;
  }

  /** Makes every site look again, and returns the new epoch. */
  static long newEpoch() {
    synchronized (EPOCH_LOCK) {
      long next = epoch + 1;
      epoch = next;
      return next;
    }
  }

  /** Notes a pass, and returns whether a gate, a chain or an interceptor may want it. */
  final boolean reach() {
    return !isQuiet() && reachSlowly();
  }

  /** Returns whether a pass has been noted in this epoch, and found that nothing wants it. */
  final boolean isQuiet() {
    return quietIn == epoch;
  }

  private boolean reachSlowly() {
    long now = epoch;
    if (reachedIn.get() < now) {
      reachedIn.accumulateAndGet(now, Math::max);
    }
    if (isArmed() || Interceptors.any()) {
      return true;
    }
    quietIn = now;
    return false;
  }

  final boolean wasReachedSince(long someEpoch) {
    return reachedIn.get() >= someEpoch;
  }

  abstract boolean isArmed();
}
