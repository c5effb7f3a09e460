package dev.interlock.agent.internal.track;

import java.util.Arrays;

/*
 * Overview. A request is known by its path: its own site, those of the innermost and outermost held
 * locks, and how many are held. So busy code is still followed when it is called under a new lock.
 *
 * All threads share one lossy set of paths, so that it is in the processor's cache when one of them
 * wakes. It needs no synchronisation, since a lost path is only added again. A path that one thread
 * alone passes over is mixed with a salt made of its epoch, which no other thread has and whose end
 * forgets all of those at once.
 *
 * A path may be in either of two neighbouring slots: with one, any two busy paths that met there would
 * drive each other out for good.
 */
/** The requests that a thread passes over until the next tick, as they are made all the time. */
public class BusyPaths extends HeldLocks {
  private static final int OUTERMOST = 0x9e37_79b9;
  private static final int INNERMOST = 0x85eb_ca6b;
  private static final int WANTED = 0xc2b2_ae35;
  private static final int SLOT_BITS = 13;

  private static final int[] SKIPPED = new int[1 << SLOT_BITS];

  /** Zero while the thread has no path of its own, and always even. */
  private int salt;

  /** Returns whether a request that the thread is about to make is passed over. */
  final boolean skips(long access) {
    int path = path(depth, access);
    return contains(path ^ salt) || contains(path);
  }

  /** Has all threads pass over this one's latest request, whose sites have no allowance left. */
  final void skipSpent() {
    add(latestPath());
  }

  /** Has this thread pass over its latest request, which is on record in its present epoch. */
  final void skipRepeat(long epoch) {
    salt = ((int) epoch * OUTERMOST) << 1;
    add(latestPath() ^ salt);
  }

  /** The thread's epoch has ended, so that no request is a mere repeat any more. */
  final void skipNoRepeats() {
    salt = 0;
  }

  /** Has all threads follow every request again. */
  static void skipNothing() {
    Arrays.fill(SKIPPED, 0);
  }

  private int latestPath() {
    return path(depth - 1, accesses[depth - 1]);
  }

  /** Always odd, since zero marks an empty slot. */
  private int path(int held, long access) {
    int outer = held == 0
        ? 0
        : (int) accesses[0] * OUTERMOST + ((int) accesses[held - 1] + held) * INNERMOST;
    return (outer + (int) access * WANTED) | 1;
  }

  private static boolean contains(int path) {
    int slot = slot(path);
    return SKIPPED[slot] == path || SKIPPED[slot ^ 1] == path;
  }

  private static void add(int path) {
    int slot = slot(path);
    if (!contains(path)) {
      SKIPPED[SKIPPED[slot] == 0 ? slot : slot ^ 1] = path;
    }
  }

  private static int slot(int path) {
    return path >>> (Integer.SIZE - SLOT_BITS);
  }
}
