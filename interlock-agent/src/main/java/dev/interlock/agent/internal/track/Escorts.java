package dev.interlock.agent.internal.track;

import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The locks that a thread held from before it started another until it had joined it. They gate all
 * that the child does, although the child never takes them. The table has a fixed size, and a newer
 * child pushes an older one out.
 */
public final class Escorts {
  private static final int SLOTS = 1024;
  private static final AtomicReferenceArray<Escort> BY_CHILD = new AtomicReferenceArray<>(SLOTS);

  private Escorts() {}

  /** The locks are known by identity hash, since they may be gone by the time of the search. */
  private static final class Escort {
    final long child;
    final long parent;
    final int[] locks;
    final long[] accesses;

    Escort(long child, TrackedThread parent) {
      this.child = child;
      this.parent = parent.serial;
      locks = new int[parent.depth];
      accesses = new long[parent.depth];
      for (int i = 0; i < parent.depth; i++) {
        locks[i] = System.identityHashCode(parent.locks[i]);
        accesses[i] = parent.accesses[i];
      }
    }

    boolean excludes(LockNode lock, long access) {
      for (int i = 0; i < locks.length; i++) {
        if (locks[i] == lock.hashCode()
            && (accesses[i] & Access.HELD_AT_START) != 0
            && Access.sort(access) != Access.PERMIT
            && Access.excludes(accesses[i], access)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Notes that a thread is about to wait for another's end, with no time-out. */
  static void joining(TrackedThread me, Thread child) {
    if (me.depth > 0) {
      long id = JdkFields.threadId(child);
      BY_CHILD.set(slot(id), new Escort(id, me));
    }
  }

  /** Returns whether {@code other} holds a lock that is held for {@code request}'s thread. */
  public static boolean keepApart(Dependency request, Dependency other) {
    Escort escort = BY_CHILD.get(slot(request.threadId));
    if (escort == null || escort.child != request.threadId || escort.parent == other.thread) {
      return false;
    }
    for (int i = 0; i < other.held(); i++) {
      if (escort.excludes(other.locks[i], other.accesses[i])) {
        return true;
      }
    }
    return false;
  }

  private static int slot(long threadId) {
    return (int) threadId & (SLOTS - 1);
  }
}
