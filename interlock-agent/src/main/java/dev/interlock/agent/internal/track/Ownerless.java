package dev.interlock.agent.internal.track;

import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Stamps and permits, which any thread may release. Their taker counts as their holder until the
 * object is once released by a thread that did not take it; from then on it is a signal, and has no
 * holder. That fact is one bit by identity hash, so a collision can only hide a holder.
 */
public final class Ownerless {
  private static final int MAX_HELD = 16;

  /** Bytes and not bits, so that racing writers lose nothing. */
  private static final boolean[] HANDED_OVER = new boolean[1 << 16];

  private Ownerless() {}

  /** Returns whether a semaphore's synchronizer, or a stamped lock, has no holder. */
  public static boolean isHandedOver(Object lock) {
    return HANDED_OVER[index(lock)];
  }

  /** Makes room for one more hold, and returns whether it should be kept. */
  static boolean admit(TrackedThread me, Object lock) {
    int held = 0;
    for (int i = me.depth - 1; i >= 0; i--) {
      if (Access.isOwnerless(me.accesses[i])
          && (++held >= MAX_HELD || isHandedOver(Objects.requireNonNull(me.locks[i])))) {
        me.removeAt(i);
      }
    }
    return me.depth == 0 || !isHandedOver(lock);
  }

  /**
   * The last permit orders its taker after earlier holders, as a signal or a gate lock would. One
   * that was to spare orders nothing.
   */
  static void permitTaken(TrackedThread me, Object synchronizer, @Nullable Object semaphore) {
    int site = me.nextSite;
    me.nextSite = Sites.UNKNOWN;
    boolean spare = semaphore != null
        && semaphore.getClass() == Semaphore.class
        && ((Semaphore) semaphore).availablePermits() > 0;
    if (isHandedOver(synchronizer)) {
      HappensBefore.observe(me, synchronizer);
      return;
    }
    if (!spare) {
      HappensBefore.observe(me, synchronizer);
    }
    if (admit(me, synchronizer)) {
      me.push(synchronizer, Access.of(Access.PERMIT, site, 0));
    }
  }

  static void permitReturned(TrackedThread me, Object synchronizer, boolean several) {
    HappensBefore.publish(me, synchronizer);
    release(me, synchronizer, Access.PERMIT);
    while (several && me.pop(synchronizer, Access.PERMIT)) {
      // However many were returned, no false holder must remain.
    }
  }

  static void release(TrackedThread me, Object lock, int sort) {
    if (!me.pop(lock, sort)) {
      HANDED_OVER[index(lock)] = true;
    }
  }

  private static int index(Object lock) {
    return System.identityHashCode(lock) & (HANDED_OVER.length - 1);
  }
}
