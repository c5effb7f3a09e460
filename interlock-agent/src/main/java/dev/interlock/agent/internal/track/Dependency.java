package dev.interlock.agent.internal.track;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's request for a lock while it held others. Two are equal if the thread, the locks and
 * the sites are. A request to write counts even with nothing held, as it can stop readers.
 */
public final class Dependency {
  private static final StackTraceElement[] NO_STACK = {};

  /** Tells threads apart. */
  public final long thread;

  /** The held locks, outermost first, and then the wanted one. */
  public final LockNode[] locks;

  /** How each of {@link #locks} is taken. */
  public final long[] accesses;

  /** The name of the thread at the first request. */
  public String threadName = "";

  /** The id of the thread. */
  public long threadId;

  /** The stack of the first request, from the site of the wanted lock outwards. */
  public StackTraceElement[] stack = NO_STACK;

  /**
   * Whether the request was made by a static initialiser or by the constructor of one of its locks.
   * What others do with those locks later may have had to wait for that, and nothing shows whether
   * it did. So it can only close a cycle with earlier requests.
   */
  public boolean settingUp;

  /** The epoch of the latest {@link Occurrence}; -1 makes the thread record another. */
  long epoch = -1;

  /** Whether the wanted lock and the innermost held one are of one class, and so easily swapped. */
  final boolean swappable;

  /** How often its thread has made the request again, with nothing new to record. */
  long repeats;

  /**
   * How many more occurrences it may have before it draws on the {@link Allowance} of its sites.
   */
  int ownRecurrences = 2;

  /** Creates a dependency with no name or stack yet. */
  public Dependency(long thread, LockNode[] locks, long[] accesses) {
    this.thread = thread;
    this.locks = locks;
    this.accesses = accesses;
    int wanted = locks.length - 1;
    swappable = wanted > 0 && locks[wanted - 1].name.equals(locks[wanted].name);
  }

  /** Returns how many locks are held, which is also the index of the wanted one. */
  public int held() {
    return locks.length - 1;
  }

  /** Returns the wanted lock. */
  public LockNode wanted() {
    return locks[held()];
  }

  /** Returns how the wanted lock is asked for. */
  public long wantedAccess() {
    return accesses[held()];
  }

  /** Returns a number for the site of the request and that of the innermost held lock. */
  public long sitePair() {
    return sitePair(accesses, held());
  }

  static long sitePair(long[] accesses, int wanted) {
    long outer = wanted == 0 ? 0 : accesses[wanted - 1];
    return (outer << Integer.SIZE) | (accesses[wanted] & 0xffff_ffffL);
  }

  /** Returns whether this is what the thread is doing, its wanted lock being pushed already. */
  boolean describes(HeldLocks now) {
    if (now.depth != locks.length) {
      return false;
    }
    for (int i = 0; i < locks.length; i++) {
      if (locks[i].get() != now.locks[i] || accesses[i] != now.accesses[i]) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Dependency that
        && thread == that.thread
        && Arrays.equals(accesses, that.accesses)
        && Arrays.equals(locks, that.locks);
  }

  @Override
  public int hashCode() {
    return (Long.hashCode(thread) * 31 + Arrays.hashCode(accesses)) * 31 + Arrays.hashCode(locks);
  }
}
