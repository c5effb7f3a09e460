package dev.interlock.agent.internal.track;

import java.util.Arrays;

/** The requests that a thread passes over until the next tick, as they are made all the time. */
public class BusyPaths extends HeldLocks {
  private static final int SPENT_SLOTS = 8192;
  private static final int REPEAT_SLOTS = 1024;

  /**
   * Those whose sites have spent their allowance. All threads share the set, so that it is in the
   * processor's cache when one of them wakes.
   */
  private static final int[] SPENT = new int[SPENT_SLOTS];

  private static final int[] NO_REPEATS = new int[2];

  /** Those that this thread has on record in its current epoch, and has repeated very often. */
  private int[] repeats = NO_REPEATS;

  private boolean skipsRepeats;

  /** Returns whether a request that the thread is about to make is passed over. */
  final boolean skips(long access) {
    int path = PathSet.path(accesses, depth, access);
    return PathSet.contains(SPENT, path) || PathSet.contains(repeats, path);
  }

  /** Has all threads pass over this one's request for its innermost lock. */
  final void skipSpent() {
    PathSet.add(SPENT, latestPath());
  }

  /** Follows those requests again. */
  static void skipNoSpent() {
    Arrays.fill(SPENT, 0);
  }

  /** Has this thread pass over its request for the innermost lock. */
  final void skipRepeat() {
    if (repeats == NO_REPEATS) {
      repeats = new int[REPEAT_SLOTS];
    }
    PathSet.add(repeats, latestPath());
    skipsRepeats = true;
  }

  /** Follows this thread's repeats again, as after a tick or at the end of its epoch. */
  final void skipNoRepeats() {
    if (skipsRepeats) {
      skipsRepeats = false;
      Arrays.fill(repeats, 0);
    }
  }

  private int latestPath() {
    return PathSet.path(accesses, depth - 1, accesses[depth - 1]);
  }
}
