package dev.interlock.agent.internal.track;

import java.util.Arrays;

/**
 * How much recording one pair of sites may still do. A pair is followed exactly at first, and
 * sampled once it has met many locks, threads or hand-offs; that is what bounds the cost on hot
 * code, while rare code keeps an allowance of its own. Threads update it without synchronisation: a
 * lost update only moves the limit a little.
 */
final class Allowance {
  private static final int MAX_LOOKUPS = 4096;

  /** How often the look-ups are renewed from the JVM's budget, whatever the locks. */
  private static final int RENEWALS = 12;

  private static final int MAX_STACKS = 1024;
  private static final int MAX_RECURRENCES = 1024;
  private static final int MAX_RESERVED = 16;
  private static final int TICKS_PER_RESERVED = 8;
  private static final int MAX_INVERSIONS = 64;
  private static final int TICKS_OF_QUIET = 8;
  private static final int MAX_FRESH_STARTS = 3;
  private static final int KEPT_STACKS = 4;

  final long sitePair;

  /** Whether anything was ever skipped. */
  boolean sampled;

  /** Whether the two locks were of one class. They are easily swapped, and so followed longer. */
  boolean swappable;

  private final LookupBudget budget;
  private int lookups = MAX_LOOKUPS;
  private int renewals = RENEWALS;
  private int recurrences = MAX_RECURRENCES;

  private int stacks = MAX_STACKS;
  private int reserved = MAX_RESERVED;
  private int inversions = MAX_INVERSIONS;
  private int freshStarts = MAX_FRESH_STARTS;
  private int tick;
  private final StackTraceElement[][] knownStacks = new StackTraceElement[KEPT_STACKS][];
  private int nextKnown;

  Allowance(long sitePair, LookupBudget budget, int tick) {
    this.sitePair = sitePair;
    this.budget = budget;
    this.tick = tick;
  }

  boolean isSpent(int now) {
    return lookups <= 0 && tick == now;
  }

  /** Takes the right to one look-up, and returns whether there was any left. */
  boolean spendLookup(int now) {
    if (isSpent(now)) {
      return false;
    }
    if (now != tick) {
      catchUp(now);
    }
    if (--lookups <= 0) {
      renew();
    }
    return true;
  }

  private void catchUp(int now) {
    int ticks = Math.min(Math.abs(now - tick), MAX_LOOKUPS);
    int reservedTicks = Math.abs(now / TICKS_PER_RESERVED - tick / TICKS_PER_RESERVED);
    if (ticks >= TICKS_OF_QUIET && isLow() && freshStarts > 0) {
      // It was a burst, as at start-up, and what comes now may be what matters.
      freshStarts--;
      renewals = RENEWALS;
      ticks = MAX_LOOKUPS;
      reservedTicks = MAX_INVERSIONS;
    }
    tick = now;
    if (lookups <= 0) {
      budget.noteSpent();
    }
    lookups = Math.min(MAX_LOOKUPS, Math.max(lookups, 0) + ticks * budget.sample());
    stacks = Math.min(MAX_STACKS, stacks + ticks);
    recurrences = Math.min(MAX_RECURRENCES, recurrences + ticks);
    reserved = Math.min(MAX_RESERVED, reserved + reservedTicks);
    inversions = Math.min(MAX_INVERSIONS, inversions + reservedTicks);
  }

  private void renew() {
    if ((renewals > 0 || swappable) && budget.lend(MAX_LOOKUPS, renewals <= 0)) {
      renewals = Math.max(renewals - 1, 0);
      lookups = MAX_LOOKUPS;
    } else {
      sampled = true;
    }
  }

  private boolean isLow() {
    return lookups <= 0 || reserved <= 0 || recurrences <= 0;
  }

  /** Takes the right to record a known dependency in a later epoch. */
  boolean spendRecurrence() {
    if (recurrences <= 0) {
      sampled = true;
      return false;
    }
    recurrences--;
    return true;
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
