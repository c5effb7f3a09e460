package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/*
 * Overview. This class is the fast path of every lock; all else is in Acquisition and Release. The fast path reads no
 * precise clock, walks no stack and writes to nothing shared but the word. It is open to a thread that has a Lease on
 * the lock's class, and that holds nothing under which the class is still unchecked.
 *
 * Callers pass `shared` as a constant, so the compiler keeps only one side.
 */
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

  // The lease that each side was last taken under. Any thread may find any lease here, and uses
  // only its own.
  private Lease exclusiveHint = Lease.NONE;
  private Lease sharedHint = Lease.NONE;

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
    LockName interned = LockName.of(name, ranking);
    this.exclusiveClass = interned.in(exclusiveMode);
    this.sharedClass = exclusiveMode == Mode.WRITE ? interned.in(Mode.READ) : exclusiveClass;
    this.brief = brief;
    this.reentrant = reentrant;
  }

  /** Waits for the lock, through interrupts. The result is for {@link #unlock(Lease, boolean)}. */
  public Lease lock(boolean shared) {
    Lease lease = tryFast(shared);
    return lease != null
        ? lease
        : Objects.requireNonNull(OutOfLine.acquire(this, shared, Scheduler.FOREVER, false));
  }

  /** Takes the lock only if that needs no waiting, and otherwise returns null. */
  public @Nullable Lease tryLock(boolean shared) {
    Lease lease = tryFast(shared);
    return lease != null ? lease : OutOfLine.acquire(this, shared, 0, false);
  }

  /**
   * Waits for the lock until interrupted, and returns null after {@code nanos} unless that is
   * {@link Scheduler#FOREVER}.
   */
  public @Nullable Lease tryLock(boolean shared, long nanos) throws InterruptedException {
    Patience.throwIfInterrupted();
    Lease lease = tryFast(shared);
    if (lease == null) {
      lease = OutOfLine.acquire(this, shared, nanos, true);
    }
    if (lease == null) {
      Patience.throwIfInterrupted();
    }
    return lease;
  }

  /**
   * Waits for exclusive access while holding a lock of the same name that {@link #precedes} this
   * one.
   */
  public void lockAfterSibling(RawLock sibling) {
    Acquisition.acquireChecked(this, Holders.current(), false, Patience.FOREVER, sibling.id);
  }

  /** Releases the lock, given what the same thread got for taking it. */
  public void unlock(Lease lease, boolean shared) {
    Holder me = lease.holder;
    if (!me.isInnermost(lease, id)) {
      OutOfLine.release(this, shared);
      return;
    }
    // Letting go needs no more stack than taking did, whether or not the hold then has to be
    // measured.
    long tick = CoarseClock.now();
    me.leased >>>= Byte.SIZE;
    leave(shared);
    if (tick == lease.start) {
      lease.used++;
    } else {
      OutOfLine.measure(lease, tick);
    }
  }

  /**
   * Releases the lock.
   *
   * @throws IllegalMonitorStateException if the thread does not hold it
   */
  public void unlock(boolean shared) {
    Lease hint = hint(shared);
    unlock(hint.isMine() ? hint : Lease.NONE, shared);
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

  private Lease hint(boolean shared) {
    return shared ? sharedHint : exclusiveHint;
  }

  void setHint(boolean shared, Lease lease) {
    if (shared) {
      sharedHint = lease;
    } else {
      exclusiveHint = lease;
    }
  }

  /**
   * Takes the lock under its hint, if it is free, needs no check, and the coarse clock runs. The
   * last two are asked once the lock is taken, where their loads overlap the caller's own. If they
   * fail, the slow path must follow.
   */
  private @Nullable Lease tryFast(boolean shared) {
    Lease lease = hint(shared);
    if (!lease.isMine() || lease.isSpent() || !tryEnterOnce(shared)) {
      return null;
    }
    Holder me = lease.holder;
    if (me.isClearFor(lease) && me.tryPushLeased(lease, id)) {
      return lease;
    }
    me.enteredUnrecorded = true;
    return null;
  }

  /** Lets go of the lock if the calling thread has taken it but could not record that. */
  void leaveIfUnrecorded(boolean shared) {
    Holder me = Holders.current();
    if (me.enteredUnrecorded) {
      me.enteredUnrecorded = false;
      leave(shared);
    }
  }

  /** Returns the quoted name. */
  @Override
  public String toString() {
    return exclusiveClass.toString();
  }
}
