package dev.interlock.agent.internal.track;

import java.util.concurrent.atomic.AtomicLongArray;

/*
 * Overview. An entry of a clock stands not for a thread but for a chain of epochs, each of which
 * happened before the next. Whoever has seen a chain's last epoch may extend it. So threads that run
 * one after the other need one entry between them, and two tasks of one worker can have two.
 *
 * When entries run short, a chain is extended by one who has not seen its end. That adds order which
 * is not there. It is done first within a crowd that runs the same code, so that the crowd does not
 * cover up what some other thread did.
 */
/** Gives each epoch its entry in the vector clocks. */
final class Chains {
  private static final int SLOTS = 128;
  private static final int SLOTS_FOR_CROWDS = 96;
  private static final int CROWD = 8;

  /** Zero for an entry that is not in use yet. */
  private final AtomicLongArray lastEpochs = new AtomicLongArray(SLOTS);

  /** Where each last epoch began. A stale reading only makes for a worse choice. */
  private final long[] sitePairs = new long[SLOTS];

  private volatile boolean anyShared;

  /** Returns the entry of a new epoch, which begins at these sites and after this clock. */
  int extend(long[] clock, long epoch, long sitePair) {
    for (int slot = 0; slot < SLOTS_FOR_CROWDS || slot < clock.length; slot++) {
      if (tryExtend(slot, clock, epoch, sitePair)) {
        return slot;
      }
    }
    int slot = choose(sitePair);
    long last = lastEpochs.get(slot);
    while (last < epoch && !lastEpochs.compareAndSet(slot, last, epoch)) {
      last = lastEpochs.get(slot);
    }
    if (last != 0) {
      anyShared = true;
    }
    sitePairs[slot] = sitePair;
    return slot;
  }

  private boolean tryExtend(int slot, long[] clock, long epoch, long sitePair) {
    long last = lastEpochs.get(slot);
    boolean seen = last <= (slot < clock.length ? clock[slot] : 0);
    if (seen && lastEpochs.compareAndSet(slot, last, epoch)) {
      sitePairs[slot] = sitePair;
      return true;
    }
    return false;
  }

  /**
   * Returns the oldest chain of a crowd at these sites, or else of all; an unused one is oldest.
   */
  private int choose(long sitePair) {
    int oldest = 0;
    int oldestOfCrowd = -1;
    int crowd = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
      long last = lastEpochs.get(slot);
      oldest = last < lastEpochs.get(oldest) ? slot : oldest;
      if (last != 0 && sitePairs[slot] == sitePair) {
        oldestOfCrowd = crowd++ == 0 || last < lastEpochs.get(oldestOfCrowd) ? slot : oldestOfCrowd;
      }
    }
    return crowd >= CROWD ? oldestOfCrowd : oldest;
  }

  /** Returns whether any chain has had order added. */
  boolean anyShared() {
    return anyShared;
  }
}
