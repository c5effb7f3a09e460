package dev.interlock.internal.lock;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's right to take locks of one class some number of times without measuring them, and
 * its count of those that ended within a tick. They are all put down to the site that was sampled
 * when the lease was granted, so a counter that has been read never has to be corrected.
 */
public final class Lease extends WeakReference<@Nullable Thread> {
  /** The width of a {@link #tag}. */
  static final int TAG_BITS = 12;

  static final int TAG_MASK = (1 << TAG_BITS) - 1;

  /**
   * How many leases a thread can have. Classes whose ids differ by a multiple of this share a slot.
   */
  static final int MAX_SLOTS = 1 << (TAG_BITS - 1);

  /** Belongs to no thread, and ends no hold. */
  static final Lease NONE = new Lease(new Holder(), -1);

  /** The slots of a thread that has never had a lease. */
  static final Lease[] NO_SLOTS = emptySlots(1);

  final Holder holder;
  final int typeId;

  /** The slot, with a bit set so that it is never zero. */
  final short tag;

  // Guarded by this lease.
  private @Nullable Series series;
  private int settled;

  /**
   * Counts up to zero, where the lease is spent. Like the rest, it is written by the holder alone.
   */
  int used;

  private boolean granted;

  // The latest hold, and the leased holds under which the class was last checked.
  long lockId;
  long start;
  long checkedUnder;

  Lease(Holder holder, int typeId) {
    super(holder.get());
    this.holder = holder;
    this.typeId = typeId;
    this.tag = (short) ((typeId | MAX_SLOTS) & TAG_MASK);
  }

  static Lease[] emptySlots(int count) {
    Lease[] empty = new Lease[count];
    Arrays.fill(empty, NONE);
    return empty;
  }

  boolean isMine() {
    return refersTo(Thread.currentThread());
  }

  /** Returns whether the lease has been granted and not ended, though it may be spent. */
  boolean isGranted() {
    return granted;
  }

  boolean isSpent() {
    return used >= 0;
  }

  boolean covers(int wantedId) {
    return typeId == wantedId && !isSpent();
  }

  /** Returns a copy of the latest hold. */
  Hold asHold() {
    Hold hold = new Hold();
    hold.lockId = lockId;
    hold.typeId = typeId;
    hold.start = start;
    return hold;
  }

  /**
   * Allows {@code count} more acquisitions, and puts them down to {@code site}. Only the holder may
   * call this.
   */
  synchronized void grant(Series site, int count) {
    end();
    series = site;
    granted = true;
    used = -count;
    settled = used;
  }

  /** Allows no further acquisition. Only the holder may call this. */
  synchronized void end() {
    settle();
    granted = false;
    used = 0;
    settled = 0;
  }

  /**
   * Moves what has been counted since the last call into the histograms. Any thread may call this.
   */
  synchronized void settle() {
    int fresh = used - settled;
    if (fresh > 0 && series != null) {
      settled += fresh;
      series.waits.addShort(fresh);
      series.holds.addShort(fresh);
      LockClass.withId(typeId).meter.rebalance(-fresh);
    }
  }
}
