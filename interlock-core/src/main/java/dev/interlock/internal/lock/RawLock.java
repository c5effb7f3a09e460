package dev.interlock.internal.lock;

import dev.interlock.internal.Headroom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A lock without its data. */
@SuppressWarnings("serial") // Never serialised.
public final class RawLock extends LockWord {
  private static final AtomicLong IDS = new AtomicLong();

  /**
   * Threads note this and not the lock, which keeps collector barriers off the fast path and lets
   * locks die.
   */
  final long id = IDS.incrementAndGet();

  final boolean brief;
  final boolean reentrant;
  private final LockClass exclusiveClass;
  private final LockClass sharedClass;

  /**
   * Creates a lock.
   *
   * @param exclusiveMode {@link Mode#WRITE} for a lock that also has readers
   */
  public RawLock(
      String name,
      @Nullable Ranking ranking,
      Mode exclusiveMode,
      boolean brief,
      boolean reentrant) {
    Rehearsal.once();
    LockName interned = LockName.of(name, ranking);
    this.exclusiveClass = interned.in(exclusiveMode);
    this.sharedClass = exclusiveMode == Mode.WRITE ? interned.in(Mode.READ) : exclusiveClass;
    this.brief = brief;
    this.reentrant = reentrant;
  }

  /**
   * Waits for exclusive access while holding a lock of the same name that {@link #precedes} this
   * one.
   */
  public Lease lockAfterSibling(RawLock sibling, Lease siblingsLease) {
    Holder me = siblingsLease.holder;
    if (!siblingsLease.isSpent()
        && siblingsLease.isInnermost(sibling.id)
        && me.isClearOfLoopRules(brief)) {
      me.clearForSibling(siblingsLease);
      if (tryEnterUnder(siblingsLease, false)) {
        return siblingsLease;
      }
    }
    OutOfLine.acquireAfterSibling(this, sibling.id);
    return Lease.NONE;
  }

  /**
   * Releases the lock, given what the same thread got for taking it. That needs no heap, and no
   * more stack than the {@link Headroom} that taking it made sure of.
   */
  public void unlock(Lease lease, boolean shared) {
    if (lease.tryEndHold(id)) {
      leave(shared);
    } else if (!reentrant || !lease.tryUndoReentry(id)) {
      OutOfLine.release(this, shared);
    }
  }

  /**
   * Returns whether this lock comes first among those of its name.
   *
   * @throws IllegalArgumentException if the names differ
   */
  public boolean precedes(RawLock other) {
    if (exclusiveClass != other.exclusiveClass) {
      throw new IllegalArgumentException("Locks " + this + " and " + other
          + " do not have one name in one order. Nest them in their usual order instead.");
    }
    return id < other.id;
  }

  LockClass type(boolean shared) {
    return shared ? sharedClass : exclusiveClass;
  }

  /**
   * Takes the lock under the calling thread's lease, if its order is known to be right, it is free
   * and the coarse clock runs.
   */
  boolean tryEnterUnder(Lease lease, boolean shared) {
    Holder me = lease.holder;
    long below = me.top;
    if (below != 0 && below != lease.checkedUnder) {
      return false;
    }
    long pushed = below == 0 ? lease.soleKey : lease.nestedKey;
    long tick = CoarseClock.now();
    if (lease.start != tick || lease.lockId != id) {
      if (tick == CoarseClock.STOPPED) {
        return false;
      }
      lease.lockId = id;
      lease.start = tick;
    }
    Headroom.require();
    if (!tryEnterOnce(shared)) {
      return false;
    }
    me.top = pushed; // Nothing that could fail comes between taking the lock and noting it.
    if (!shared) {
      setExclusiveOwnerThread(Thread.currentThread());
    }
    return true;
  }

  /** Returns the quoted name. */
  @Override
  public String toString() {
    return exclusiveClass.toString();
  }
}
