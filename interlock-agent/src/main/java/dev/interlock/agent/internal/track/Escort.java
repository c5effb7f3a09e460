package dev.interlock.agent.internal.track;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The locks that a thread held from before it handed work to another until that work was done. They
 * gate all of the work, although it never takes them. They are known by identity hash, since they
 * may be gone by the time of the search.
 */
final class Escort {
  private static final long NOBODY = -1;

  private final long thread;
  private final int[] locks;
  private final long[] accesses;

  /** The work lies after this epoch, and up to {@link #until}. */
  private final long since;

  private final long until;

  /** Covers the work; null if all between the two epochs has to count. */
  private final long @Nullable [] clock;

  private Escort(
      long thread, int[] locks, long[] accesses, long since, long until, long @Nullable [] clock) {
    this.thread = thread;
    this.locks = locks;
    this.accesses = accesses;
    this.since = since;
    this.until = until;
    this.clock = clock;
  }

  /** Returns the escort that a thread is giving, if any. Any thread may call this. */
  static @Nullable Escort by(TrackedThread holder, long until, long @Nullable [] clock) {
    HeldLocks.Entry[] holds = holder.copy();
    int[] locks = new int[holds.length];
    long[] accesses = new long[holds.length];
    int count = 0;
    for (HeldLocks.Entry held : holds) {
      if ((held.access & Access.HELD_AT_HAND_OFF) != 0) {
        locks[count] = System.identityHashCode(held.lock);
        accesses[count++] = held.access;
      }
    }
    return count == 0
        ? null
        : new Escort(
            holder.serial, Arrays.copyOf(locks, count), accesses, holder.handedOffAt, until, clock);
  }

  /** Returns an escort that stands for this one and all earlier ones of its locks. */
  Escort withAllBefore() {
    return new Escort(NOBODY, locks, accesses, 0, until, null);
  }

  int outermostLock() {
    return locks[0];
  }

  /** Returns whether the thread has yet to show that it waits for the work. */
  boolean isOpen() {
    return until == Long.MAX_VALUE;
  }

  boolean encloses(Occurrence request) {
    return request.dependency.thread != thread
        && spans(request)
        && (clock == null || request.isCoveredBy(clock));
  }

  private boolean spans(Occurrence request) {
    return since < request.epoch && request.epoch <= until;
  }

  /** What the escorting thread itself does meanwhile can overlap with the work. */
  boolean excludes(Occurrence request) {
    Dependency other = request.dependency;
    if (other.thread == thread && spans(request)) {
      return false;
    }
    for (int i = 0; i < other.held(); i++) {
      if (excludes(other.locks[i].hashCode(), other.accesses[i])) {
        return true;
      }
    }
    return false;
  }

  /** So can all the work that it hands off under one hold. */
  boolean excludes(Escort other) {
    if (thread != NOBODY && thread == other.thread && since == other.since) {
      return false;
    }
    for (int i = 0; i < other.locks.length; i++) {
      if (excludes(other.locks[i], other.accesses[i])) {
        return true;
      }
    }
    return false;
  }

  private boolean excludes(int lock, long access) {
    for (int i = 0; i < locks.length; i++) {
      if (locks[i] == lock && Access.excludes(accesses[i], access)) {
        return true;
      }
    }
    return false;
  }
}
