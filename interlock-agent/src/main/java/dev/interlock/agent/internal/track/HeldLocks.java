package dev.interlock.agent.internal.track;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The locks that one thread holds, outermost first, re-entries included. Only that thread writes
 * here. Another may {@linkplain #copy copy} them, and gets the truth once the thread stands still.
 */
public class HeldLocks {
  /** Past this many, the oldest locks that were never released are forgotten. */
  private static final int MAX_UNRELEASED = 4096;

  private static final int PADDED_LENGTH = 32;

  @Nullable
  Object[] locks = new Object[4];

  long[] accesses = new long[4];
  int depth;

  /** Whether some hold was forgotten, so that a gate lock might be missing. */
  boolean incomplete;

  /** One held lock. */
  public static final class Entry {
    public final Object lock;
    public final long access;

    Entry(Object lock, long access) {
      this.lock = lock;
      this.access = access;
    }
  }

  /** Adds the innermost lock, and returns how many were held before. */
  final int push(Object lock, long access) {
    if (depth == accesses.length) {
      makeRoom();
    }
    pushIfRoom(lock, access);
    return depth - 1;
  }

  final boolean pushIfRoom(Object lock, long access) {
    int index = depth;
    if (index >= accesses.length) {
      return false;
    }
    accesses[index] = access;
    locks[index] = lock;
    depth = index + 1;
    return true;
  }

  /** Returns whether taking this lock only re-enters the innermost one. */
  final boolean isOnTop(Object lock, long access) {
    int top = depth - 1;
    return top >= 0
        && Access.sort(access) != Access.BIN
        && locks[top] == lock
        && Access.sort(accesses[top]) == Access.sort(access);
  }

  /** The usual case of {@link #popMonitor}, with no loop, so that it inlines into little code. */
  final boolean popIfMonitorOnTop() {
    int top = depth - 1;
    if (top < 0 || !Access.isMonitorOrBin(accesses[top])) {
      return false;
    }
    locks[top] = null;
    depth = top;
    return true;
  }

  /** Removes the innermost monitor or bin, and returns its object. */
  final @Nullable Object popMonitor() {
    for (int i = depth - 1; i >= 0; i--) {
      if (Access.isMonitorOrBin(accesses[i])) {
        Object monitor = locks[i];
        removeAt(i);
        return monitor;
      }
    }
    return null;
  }

  /** The usual case of {@link #pop}. */
  final boolean popIfOnTop(Object lock, int sort) {
    int top = depth - 1;
    if (top < 0 || locks[top] != lock || Access.sort(accesses[top]) != sort) {
      return false;
    }
    locks[top] = null;
    depth = top;
    return true;
  }

  /** Removes the innermost hold of a lock in one mode, and returns whether there was one. */
  final boolean pop(Object lock, int sort) {
    for (int i = depth - 1; i >= 0; i--) {
      if (locks[i] == lock && Access.sort(accesses[i]) == sort) {
        removeAt(i);
        return true;
      }
    }
    return false;
  }

  final void removeAt(int index) {
    int last = depth - 1;
    for (int i = index; i < last; i++) {
      locks[i] = locks[i + 1];
      accesses[i] = accesses[i + 1];
    }
    locks[last] = null;
    depth = last;
  }

  final boolean holds(Object lock) {
    for (int i = depth - 1; i >= 0; i--) {
      if (locks[i] == lock) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the lock at {@code index} is also held further out. */
  final boolean isReentry(int index) {
    for (int i = 0; i < index; i++) {
      if (locks[i] == locks[index] && Access.sameLock(accesses[i], accesses[index])) {
        return true;
      }
    }
    return false;
  }

  /** Returns the holds. Any thread may call this. */
  public final Entry[] copy() {
    @Nullable Object[] seenLocks = locks;
    long[] seenAccesses = accesses;
    Entry[] entries = new Entry[Math.min(depth, Math.min(seenLocks.length, seenAccesses.length))];
    int count = 0;
    for (int i = 0; i < entries.length; i++) {
      Object lock = seenLocks[i];
      if (lock != null) {
        entries[count++] = new Entry(lock, seenAccesses[i]);
      }
    }
    return Arrays.copyOf(entries, count);
  }

  /** Returns whether nothing is held. Any thread may call this. */
  public final boolean holdsNothing() {
    return depth == 0;
  }

  /**
   * Replaces the arrays of a thread that has worked for a while. A store into an old one costs a
   * memory fence under G1, and a short one may share its cache line with another thread's.
   */
  final void renewArrays() {
    resize(Math.max(accesses.length, PADDED_LENGTH));
  }

  private void resize(int length) {
    long[] copy = Arrays.copyOf(accesses, length);
    locks = Arrays.copyOf(locks, length);
    accesses = copy;
  }

  private void makeRoom() {
    if (depth >= MAX_UNRELEASED) {
      forgetUnreleased();
    }
    if (depth == accesses.length) {
      resize(depth * 2);
    }
  }

  private void forgetUnreleased() {
    int kept = 0;
    for (int i = 0; i < depth; i++) {
      if (Access.isMonitorOrBin(accesses[i]) || depth - i <= MAX_UNRELEASED / 2) {
        locks[kept] = locks[i];
        accesses[kept++] = accesses[i];
      }
    }
    incomplete |= kept < depth;
    Arrays.fill(locks, kept, depth, null);
    depth = kept;
  }
}
