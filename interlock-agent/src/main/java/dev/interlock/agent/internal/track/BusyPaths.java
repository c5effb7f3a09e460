package dev.interlock.agent.internal.track;

import java.util.Arrays;

/**
 * The requests that one thread passes over for now, because it makes them all the time. One is
 * known by its path: its own site, those of the innermost and outermost held locks, and how many
 * are held. So busy code is still followed when it is called under a new lock.
 */
public class BusyPaths extends HeldLocks {
  private static final int SLOT_BITS = 11;
  private static final int MIX = 0x9e37_79b9;

  /**
   * A thread that is passed over less often than this, as most virtual ones are, needs no table.
   */
  private static final int SKIPS_WITHOUT_TABLE = 1000;

  private static final int[] NONE = new int[1 << SLOT_BITS];

  private int[] paths = NONE;
  private int skipsWithoutTable;
  private boolean skipsAny;
  private boolean skipsRepeats;

  /** Returns whether a request that the thread is about to make is passed over. */
  final boolean skips(long access) {
    int path = path(depth, access);
    return paths[slot(path)] == path;
  }

  /** From now on passes over the request for the innermost lock. */
  final void skipLatest() {
    if (paths == NONE) {
      if (++skipsWithoutTable < SKIPS_WITHOUT_TABLE) {
        return;
      }
      paths = new int[NONE.length];
    }
    int path = path(depth - 1, accesses[depth - 1]);
    paths[slot(path)] = path;
    skipsAny = true;
  }

  /** As {@link #skipLatest}, for a request that is on record in the thread's current epoch. */
  final void skipRepeat() {
    skipsRepeats = true;
    skipLatest();
  }

  /** The thread's epoch has ended, so that no request is a mere repeat any more. */
  final void skipNoRepeats() {
    if (skipsRepeats) {
      skipNothing();
    }
  }

  /** Follows every request again. */
  final void skipNothing() {
    if (skipsAny) {
      skipsAny = false;
      skipsRepeats = false;
      Arrays.fill(paths, 0);
    }
  }

  /** Never zero, which marks an empty slot. */
  private int path(int held, long access) {
    int outer = held == 0 ? 0 : ((int) accesses[0] * MIX) + (int) accesses[held - 1] + held;
    return ((outer * MIX + (int) access) * MIX) | 1;
  }

  private static int slot(int path) {
    return path >>> (Integer.SIZE - SLOT_BITS);
  }
}
