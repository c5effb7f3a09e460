package dev.interlock.internal.lock;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One thread's right to take locks of one class some number of times without measuring them, and
 * its count of those that ended within a tick. They are all put down to the site that was sampled
 * when the lease began, so a counter that has been read never has to be corrected.
 */
public final class Lease {
  /** Covers nothing, and ends no hold. */
  static final Lease NONE = new Lease(null, -1, null, 0);

  final int typeId;
  final int tag;
  private final @Nullable Holder holder;
  private final @Nullable Series series;
  private final AtomicInteger settled = new AtomicInteger();
  private int limit;

  // Written by the holder alone: the count, the latest hold, and the leased holds under which it was last checked.
  int used;
  long lockId;
  long start;
  long checkedUnder;

  Lease(@Nullable Holder holder, int typeId, @Nullable Series series, int limit) {
    this.holder = holder;
    this.typeId = typeId;
    this.tag = Holder.tag(typeId);
    this.series = series;
    this.limit = limit;
  }

  /** Ends the holder's hold of a lock, if that needs no measurement. */
  boolean tryEndHold(long heldId) {
    return holder != null && holder.popLeased(this, heldId);
  }

  boolean covers(int wantedId) {
    return typeId == wantedId && used < limit;
  }

  /** Returns a copy of the latest hold. */
  Hold asHold() {
    Hold hold = new Hold();
    hold.lockId = lockId;
    hold.typeId = typeId;
    hold.start = start;
    return hold;
  }

/** Allows no further acquisition. Only the owner may call this. */
  void end() {
    limit = 0;
  }

  /**
   * Moves what has been counted since the last call into the histograms. Any thread may call this.
   */
  void settle() {
    if (series == null) {
      return;
    }
    int seen = used;
    int fresh = seen - settled.getAndAccumulate(seen, Math::max);
    if (fresh > 0) {
      series.waits.addShort(fresh);
      series.holds.addShort(fresh);
      LockClass.withId(typeId).meter.rebalance(-fresh);
    }
  }
}
