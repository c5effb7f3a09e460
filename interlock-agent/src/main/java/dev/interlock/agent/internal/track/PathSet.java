package dev.interlock.agent.internal.track;

/*
 * Overview. A request is known by its path: its own site, those of the innermost and outermost held
 * locks, and how many are held. So busy code is still followed when it is called under a new lock.
 *
 * A set is a bare array, which spares the FastPath a load. A path may be in either of two neighbouring
 * slots: with one, any two busy paths that met there would drive each other out for good. Threads may
 * share a set with no synchronisation, since a lost path is only added again.
 */
/** Lossy sets of the requests that are passed over. */
final class PathSet {
  private static final int OUTERMOST = 0x9e37_79b9;
  private static final int INNERMOST = 0x85eb_ca6b;
  private static final int WANTED = 0xc2b2_ae35;

  private PathSet() {}

  /** Returns the path of a request under {@code held} locks; never zero, which is an empty slot. */
  static int path(long[] accesses, int held, long access) {
    int outer = held == 0
        ? 0
        : (int) accesses[0] * OUTERMOST + ((int) accesses[held - 1] + held) * INNERMOST;
    return (outer + (int) access * WANTED) | 1;
  }

  static boolean contains(int[] set, int path) {
    int slot = slot(set, path);
    return set[slot] == path || set[slot ^ 1] == path;
  }

  static void add(int[] set, int path) {
    int slot = slot(set, path);
    if (!contains(set, path)) {
      set[set[slot] == 0 ? slot : slot ^ 1] = path;
    }
  }

  /** The length of a set is a power of two. */
  private static int slot(int[] set, int path) {
    return (path >>> Short.SIZE) & (set.length - 1);
  }
}
