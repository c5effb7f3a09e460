package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a thread's stack of held locks. Entries are reused, and the fast path writes only
 * their numbers.
 */
final class Hold {
  static final int NO_TYPE = -1;

  long lockId;
  int typeId;

  /** A {@link CoarseClock} tick, which is even, or a {@link #preciseStart}, which is odd. */
  long start;

  /** How many times the lock has been taken again, and not yet released. */
  int reentries;

  // The Holder.top while this hold is the innermost, and what that key was made for.
  long key;
  long keyedBelow;
  int keyedType = NO_TYPE;

  /** Where the lock was taken, if the stack was walked. */
  @Nullable
  Location site;

  /** Whether this acquisition is in the wait histogram already. */
  boolean waitCounted;

  /** The last thread that was signalled during this hold, and is to be unparked at its end. */
  @Nullable
  Sleeper signalled;

  static long preciseStart() {
    return System.nanoTime() | 1;
  }

  static boolean isPrecise(long start) {
    return (start & 1) != 0;
  }

  LockClass type() {
    return LockClass.withId(typeId);
  }

  /**
   * Returns where the lock was taken or, failing that, where one of its class was last seen taken.
   */
  @Nullable
  Location likelySite() {
    Location known = site;
    return known != null ? known : type().meter.lastSite();
  }
}
