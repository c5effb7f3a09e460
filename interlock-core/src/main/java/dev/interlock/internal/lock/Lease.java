package dev.interlock.internal.lock;

import dev.interlock.internal.Headroom;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's right to take locks of one class some number of times without measuring them, and
 * its count of those that ended within a tick. They are all put down to the site that was sampled
 * when the lease was granted, so a counter that has been read never has to be corrected.
 */
public final class Lease extends WeakReference<@Nullable Thread> {
  /**
   * How many leases a thread can have. Classes whose ids differ by a multiple of this share a slot.
   */
  static final int MAX_SLOTS = 2048;

  /** Belongs to no thread, and ends no hold. */
  static final Lease NONE = new Lease(new Holder(), -2);

  /** The slots of a thread that has never had a lease. */
  static final Lease[] NO_SLOTS = emptySlots(1);

  final Holder holder;
  final int typeId;

  /**
   * The {@link Holder#top} of a thread that holds one lock, under this lease. The cap on names
   * keeps it within 16 bits.
   */
  final int soleKey;

  // Guarded by this lease.
  private @Nullable Series series;
  private int settled;

  /**
   * Counts up to zero, where the lease is spent. Like the rest, it is written by the holder alone.
   */
  int used;

  private boolean granted;

  /** The lock of the latest hold, negated while it is re-entered, which diverts its release. */
  long lockId;

  long start;
  private int reentries;

  // The key under which the class was last checked, and the key of a hold taken there. Neither
  // changes during a hold, since a class is never safe under itself.
  long checkedUnder;
  long nestedKey = -1;

  Lease(Holder holder, int typeId) {
    super(holder.get());
    this.holder = holder;
    this.typeId = typeId;
    this.soleKey = typeId + 1;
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

  /** Returns the key of what is held under a hold of this lease. */
  long keyBelow(long key) {
    return key == soleKey ? 0 : checkedUnder;
  }

  void copyHoldTo(Hold hold) {
    long marked = lockId;
    hold.lockId = marked < 0 ? -marked : marked;
    hold.reentries = marked < 0 ? reentries : 0;
    hold.typeId = typeId;
    hold.start = start;
  }

  /** Ends and counts the innermost hold, if it is of this lease and lock, and met no tick. */
  boolean tryEndHold(long id) {
    Holder me = holder;
    long top = me.top;
    // Without a branch between them, the compiler keeps this lease in a register for all of these.
    long differs = (start ^ CoarseClock.now()) | (lockId ^ id);
    if ((differs | (top ^ soleKey)) == 0) {
      me.top = 0;
    } else if ((differs | (top ^ nestedKey)) == 0) {
      me.top = checkedUnder;
    } else {
      return false;
    }
    used++;
    return true;
  }

  /** Takes a lock again, if it is the innermost hold of this lease's holder. */
  boolean tryReenter(long id) {
    if (!isInnermost(id) && !isInnermost(-id)) {
      return false;
    }
    Headroom.require();
    reentries = lockId < 0 ? Math.incrementExact(reentries) : 1;
    lockId = -id;
    return true;
  }

  /** Undoes one {@link #tryReenter}, if the lock is still the innermost hold. */
  boolean tryUndoReentry(long id) {
    if (!isInnermost(-id)) {
      return false;
    }
    if (--reentries == 0) {
      lockId = id;
    }
    return true;
  }

  /** Returns whether the holder's innermost hold is of this lease, and has this {@link #lockId}. */
  boolean isInnermost(long id) {
    long top = holder.top;
    return lockId == id && (top == soleKey || top == nestedKey);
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
