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

// Copies that save the fast path a load.
private final char exclusiveId;
private final char sharedId;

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
    this.exclusiveId = (char) exclusiveClass.id;
this.sharedId = (char) sharedClass.id;
this.brief = brief;
    this.reentrant = reentrant;
  }

  /** Waits for the lock, through interrupts. The result is for {@link #unlock(Lease, boolean)}. */
  public Lease lock(boolean shared) {
    Lease lease = tryFast(shared);
    return lease != null ? lease : Objects.requireNonNull(OutOfLine.acquire(this, shared, Scheduler.FOREVER, false));
  }

  /** Takes the lock only if that needs no waiting, and otherwise returns null. */
  public @Nullable Lease tryLock(boolean shared) {
    Lease lease = tryFast(shared);
    return lease != null ? lease : OutOfLine.acquire(this, shared, 0, false);
  }

  /** Waits for the lock until interrupted, and returns null after {@code nanos} unless that is {@link Scheduler#FOREVER}. */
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

  /** Waits for exclusive access while holding a lock of the same name that {@link #precedes} this one. */
  public void lockAfterSibling(RawLock sibling) {
    Acquisition.acquireChecked(this, Holders.current(), false, Patience.FOREVER, sibling.id);
  }

  /** Releases the lock, given what the same thread got for taking it. */
  public void unlock(Lease lease, boolean shared) {
    if (lease.tryEndHold(id)) {
      leave(shared);
    } else {
      OutOfLine.release(this, shared);
    }
  }

  /**
   * Releases the lock.
   *
   * @throws IllegalMonitorStateException if the thread does not hold it
   */
  public void unlock(boolean shared) {
    Holder me = Holders.cached();
    int typeId = typeId(shared);
    unlock(me != null && me.lease(typeId).typeId == typeId ? me.lease(typeId) : Lease.NONE, shared);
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

  private int typeId(boolean shared) {
    return shared ? sharedId : exclusiveId;
  }

  private @Nullable Lease tryFast(boolean shared) {
    Holder me = Holders.cached();
    if (me == null) {
      return null;
    }
    int typeId = typeId(shared);
    Lease lease = me.lease(typeId);
    return lease.covers(typeId) && me.isClearFor(lease, brief) && tryEnterLeased(me, lease, shared) ? lease : null;
  }

  /** Takes the lock under a lease, if it is free and the coarse clock runs. */
  boolean tryEnterLeased(Holder me, Lease lease, boolean shared) {
    long tick = CoarseClock.now();
    if (tick == CoarseClock.STOPPED || !tryEnterOnce(shared)) {
      return false;
    }
    me.pushLeased(lease, id, tick);
    return true;
  }

  /** Returns the quoted name. */
  @Override
  public String toString() {
    return exclusiveClass.toString();
  }
}
