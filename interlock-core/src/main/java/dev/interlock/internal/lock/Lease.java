package dev.interlock.internal.lock;

import java.util.Arrays;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One thread's right to take locks of one class some number of times without measuring them, and its count of those
 * that ended within a tick. They are all put down to the site that was sampled when the lease began, so a counter that
 * has been read never has to be corrected.
 */
public final class Lease extends WeakReference<@Nullable Thread> {
  /** How many leases a thread can have. Classes whose ids differ by a multiple of this share a slot. */
  static final int SLOTS = 128;

  /** Belongs to no thread, and ends no hold. */
  static final Lease NONE = new Lease(new Holder(), -1, new Series(), 0);

  /** The slots of a thread that has never had a lease. */
  static final Lease[] NO_SLOTS = emptySlots();

  final Holder holder;
  final int typeId;

  /** The slot, with a bit set so that it is never zero. */
  final byte tag;

  private final Series series;
  private final AtomicInteger settled;

  /** Counts up to zero, where the lease is spent. */
  int used;

  // The latest hold, and the leased holds under which the class was last checked.
  long lockId;
  long start;
  long checkedUnder;

  Lease(Holder holder, int typeId, Series series, int limit) {
    super(holder.get());
    this.holder = holder;
    this.typeId = typeId;
    this.tag = (byte) (typeId | SLOTS);
    this.series = series;
    this.used = -limit;
this.settled = new AtomicInteger(used);
  }

  static Lease[] emptySlots() {
    Lease[] empty = new Lease[SLOTS];
    Arrays.fill(empty, NONE);
    return empty;
  }

  boolean isMine() {
    return refersTo(Thread.currentThread());
  }

  boolean isSpent() {
    return used >= 0;
  }

  boolean covers(int wantedId) {
    return typeId == wantedId && isMine() && !isSpent();
  }

  /** Returns a copy of the latest hold. */
  Hold asHold() {
    Hold hold = new Hold();
    hold.lockId = lockId;
    hold.typeId = typeId;
    hold.start = start;
    return hold;
  }

  /** Allows no further acquisition. Only the holder may call this. */
  void end() {
    clear();
  }

  /** Moves what has been counted since the last call into the histograms. Any thread may call this. */
  void settle() {
    int seen = used;
    int fresh = seen - settled.getAndAccumulate(seen, Math::max);
    if (fresh > 0) {
      series.waits.addShort(fresh);
      series.holds.addShort(fresh);
      LockClass.withId(typeId).meter.rebalance(-fresh);
    }
  }
}
