package dev.interlock.finding;

import java.util.Locale;

/** What sort of fault a {@link Finding} describes. */
public enum Kind {
  /** A wait cycle over any mix of locks, joins, futures and class initialisation. */
  DEADLOCK,
  /** Every worker or connection of a pool is held by a thread that waits for that pool. */
  STARVATION,
  /** The holder ended, or finished its task, without releasing. */
  ABANDONED_LOCK,
  /**
   * Not proven, but a thread that others need has sat in one untimed wait, or a heartbeat has
   * stopped.
   */
  STALL,
  /** A working holder keeps others waiting. */
  LONG_HOLD,
  /** An event loop is blocked, or took a lock that is not declared brief. */
  BLOCKED_LOOP,
  /** Locks are taken against their declared order, or in both orders. */
  ORDER_VIOLATION,
  /** A lock is taken again, or upgraded, by its holder. */
  REENTRY,
  /** A lock is held across an asynchronous step. */
  HELD_ACROSS_ASYNC,
  /** A guard is not closed on every path, or it or its value outlives its scope. */
  GUARD_SCOPE,
  /** A JDK lock or {@code synchronized} is used among Interlock's locks. */
  FOREIGN_LOCK,
  /** A point's name is malformed, duplicated or unknown. */
  POINT_NAME;

  /** Returns the name used in files and labels, such as {@code abandoned-lock}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns whether a finding of this kind cannot resolve by itself. */
  public boolean isProven() {
    return this == DEADLOCK || this == STARVATION || this == ABANDONED_LOCK;
  }

  /** Returns whether this kind is proven or a {@link #STALL}. */
  public boolean isHang() {
    return isProven() || this == STALL;
  }
}
