package dev.interlock.agent.internal.track;

/**
 * What all pairs of sites together may look up, beyond the little that each has of its own. A small
 * program with a few busy pairs is thus followed far, and a server with hundreds is soon sampled.
 * Threads update it without synchronisation: a lost update only moves a limit a little.
 */
final class LookupBudget {
  private static final int MAX_RESERVE = 1_600_000;

  /** What the pairs that could use up any amount must leave for the others. */
  private static final int KEPT_FOR_OTHERS = 500_000;

  private static final int RESERVE_PER_CALM_TICK = 2048;
  private static final int SAMPLE_PER_PAIR = 64;
  private static final int SAMPLE_IN_ALL = 512;

  private int reserve = MAX_RESERVE;

  /** How many pairs have come back for a sample in this tick, and in one of the latest ticks. */
  private int sampledNow;

  private int sampledLately;

  /** Takes look-ups from the reserve, and returns whether it had them. */
  boolean lend(int lookups, boolean beyondShare) {
    if (reserve - lookups < (beyondShare ? KEPT_FOR_OTHERS : 0)) {
      return false;
    }
    reserve -= lookups;
    return true;
  }

  /** Notes that a pair has used up all that it got in an earlier tick. */
  void noteSpent() {
    sampledNow++;
  }

  /** Divides what the JVM can afford in a tick among the pairs that use up all they get. */
  int sample() {
    return Math.max(1, Math.min(SAMPLE_PER_PAIR, SAMPLE_IN_ALL / (sampledLately + 1)));
  }

  void tick() {
    sampledLately = Math.max(sampledNow, sampledLately * 15 / 16);
    sampledNow = 0;
    if (sampledLately == 0) {
      reserve = Math.min(MAX_RESERVE, reserve + RESERVE_PER_CALM_TICK);
    }
  }
}
