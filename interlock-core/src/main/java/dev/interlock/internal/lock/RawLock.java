package dev.interlock.internal.lock;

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

  /** Waits for the lock, through interrupts. */
  public void lock(Holder me, boolean shared) {
    if (!tryFast(me, shared)) {
      OutOfLine.acquire(this, me, shared, Patience.FOREVER);
    }
  }

  /** Takes the lock only if that needs no waiting. */
  public boolean tryLock(Holder me, boolean shared) {
    return tryFast(me, shared) || OutOfLine.acquire(this, me, shared, Patience.NONE);
  }

  /**
   * Waits for the lock until interrupted, or for {@code nanos} unless that is
   * {@link Long#MAX_VALUE}.
   */
  public boolean tryLock(Holder me, boolean shared, long nanos) throws InterruptedException {
    Patience.throwIfInterrupted();
    if (tryFast(me, shared) || OutOfLine.acquire(this, me, shared, Patience.interruptible(nanos))) {
      return true;
    }
    Patience.throwIfInterrupted();
    return false;
  }

  /**
   * Waits for exclusive access while holding a lock of the same name that {@link #precedes} this
   * one.
   */
  public void lockAfterSibling(Holder me, RawLock sibling) {
    Acquisition.acquire(this, me, false, Patience.FOREVER, sibling.id);
  }

  /**
   * Releases the lock.
   *
   * @throws IllegalMonitorStateException if the thread does not hold it
   */
  public void unlock(Holder me, boolean shared) {
    LockClass type = type(shared);
    if (me.popWithinTick(id, type)) {
      leave(shared);
    } else {
      OutOfLine.release(this, me, shared);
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

  private boolean tryFast(Holder me, boolean shared) {
    LockClass type = type(shared);
    long tick = CoarseClock.now();
    if (tick == CoarseClock.STOPPED || !me.isClearFor(type, brief) || !tryEnterOnce(shared)) {
      return false;
    }
    me.push(id, type.id, tick);
    return true;
  }

  /** Returns the quoted name. */
  @Override
  public String toString() {
    return exclusiveClass.toString();
  }
}
