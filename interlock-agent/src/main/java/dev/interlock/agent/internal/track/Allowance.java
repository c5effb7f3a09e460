package dev.interlock.agent.internal.track;

import java.util.Arrays;

/**
 * How much recording one pair of sites may still do. A pair is followed exactly at first, and
 * sampled once it has met many locks, threads or hand-offs; that is what bounds the cost on hot
 * code, while rare code keeps an allowance of its own. Threads update it without synchronisation: a
 * lost update only moves the limit a little.
 */
final class Allowance {
  /** What recording a repeat costs, in look-ups. */
  static final int OCCURRENCE = 8;

  private static final int MAX_LOOKUPS = 50_000;
  private static final int MAX_RENEWALS = 20;
  private static final int LOOKUPS_PER_TICK = 64;
  private static final int LOOKUPS_PER_TICK_IN_ALL = 512;
  private static final int MAX_STACKS = 1024;
  private static final int MAX_RESERVED = 16;
  private static final int TICKS_PER_RESERVED = 8;
  private static final int MAX_INVERSIONS = 64;
  private static final int TICKS_OF_QUIET = 8;
  private static final int MAX_FRESH_STARTS = 3;
  private static final int KEPT_STACKS = 4;

  /** How many pairs have come back for more in this tick, and in one of the latest ticks. */
  private static int spentNow;

  private static int spentLately;

  final long sitePair;

  /** Whether anything was ever skipped. */
  boolean sampled;

  int lookups = MAX_LOOKUPS;

  private int renewals = MAX_RENEWALS;
  private int stacks = MAX_STACKS;
  private int reserved = MAX_RESERVED;
  private int inversions = MAX_INVERSIONS;
  private int freshStarts = MAX_FRESH_STARTS;
  private int tick;
  private final StackTraceElement[][] knownStacks = new StackTraceElement[KEPT_STACKS][];
  private int nextKnown;

  Allowance(long sitePair, int tick) {
    this.sitePair = sitePair;
    this.tick = tick;
  }

  static void tick() {
    spentLately = Math.max(spentNow, spentLately * 15 / 16);
    spentNow = 0;
  }

  /** Divides what the JVM can afford among the pairs that use up all they get. */
  private static int lookupsPerTick() {
    return Math.max(1, Math.min(LOOKUPS_PER_TICK, LOOKUPS_PER_TICK_IN_ALL / (spentLately + 1)));
  }

  boolean isSpent(int now) {
    return lookups <= 0 && tick == now;
  }

  void spendLookup(int now) {
    if (now != tick) {
      int ticks = Math.min(Math.abs(now - tick), MAX_LOOKUPS);
      int reservedTicks = Math.abs(now / TICKS_PER_RESERVED - tick / TICKS_PER_RESERVED);
      if (ticks >= TICKS_OF_QUIET && isLow() && freshStarts > 0) {
        // It was a burst, as at start-up, and what comes now may be what matters.
        freshStarts--;
        ticks = MAX_LOOKUPS;
        reservedTicks = MAX_INVERSIONS;
      }
      tick = now;
      if (lookups <= 0) {
        spentNow++;
      }
      lookups = Math.min(MAX_LOOKUPS, Math.max(lookups, 0) + ticks * lookupsPerTick());
      stacks = Math.min(MAX_STACKS, stacks + ticks);
      reserved = Math.min(MAX_RESERVED, reserved + reservedTicks);
      inversions = Math.min(MAX_INVERSIONS, inversions + reservedTicks);
    }
    sampled |= --lookups <= 0;
  }

  private boolean isLow() {
    return lookups <= 0 || reserved <= 0;
  }

  /** Lets the look-ups last longer where the two locks are of one class, and so easily swapped. */
  void renewIfLow() {
    if (lookups <= OCCURRENCE + 1 && renewals > 0) {
      renewals--;
      lookups = MAX_LOOKUPS;
    }
  }

  /**
   * Takes the right to walk the stack for a new dependency.
   *
   * @param timeLeft whether the JVM as a whole can afford more walks
   * @param inverts whether the opposite order is known, which makes this one worth more
   */
  boolean spendStack(boolean timeLeft, boolean inverts) {
    if (reserved > 0) {
      reserved--;
    } else if (timeLeft && stacks > 0) {
      stacks--;
    } else if (inverts && inversions > 0) {
      inversions--;
    } else {
      sampled = true;
      return false;
    }
    return true;
  }

  /** Returns an equal stack that is in memory already, or else this one. */
  StackTraceElement[] share(StackTraceElement[] stack) {
    for (StackTraceElement[] known : knownStacks) {
      if (Arrays.equals(known, stack)) {
        return known;
      }
    }
    knownStacks[nextKnown++ & (KEPT_STACKS - 1)] = stack;
    return stack;
  }
}
