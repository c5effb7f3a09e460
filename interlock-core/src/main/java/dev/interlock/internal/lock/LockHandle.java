package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * Overview. This is the fast path for taking a lock; all else is in Acquisition. It reads no precise clock, walks no
 * stack and writes to nothing shared but the lock's word. It is open to a thread that has a Lease on the lock's class,
 * and that holds nothing under which the class is still unchecked.
 *
 * Its cost is its chain of dependent loads, so the lease is remembered here, in the object that the user holds, and not
 * in the lock behind it. Callers pass `shared` as a constant, so the compiler keeps only one side.
 */
/**
 * What a user takes a lock through. Each way of taking it returns the argument for
 * {@link RawLock#unlock}.
 */
public abstract class LockHandle {
  protected final RawLock raw;

  // The lease that each side was last taken under. Any thread may find any lease here, and uses
  // only its own.
  private Lease exclusiveHint = Lease.NONE;
  private Lease sharedHint = Lease.NONE;

  protected LockHandle(RawLock raw) {
    this.raw = raw;
  }

  /** Waits for the lock, through interrupts. */
  protected final Lease take(boolean shared) {
    Lease hint = hint(shared);
    return tryFast(hint, shared)
        ? hint
        : Objects.requireNonNull(OutOfLine.acquire(this, shared, Scheduler.FOREVER, false));
  }

  /** Takes the lock only if that needs no waiting, and otherwise returns null. */
  protected final @Nullable Lease tryTake(boolean shared) {
    Lease hint = hint(shared);
    return tryFast(hint, shared) ? hint : OutOfLine.acquire(this, shared, 0, false);
  }

  /**
   * Waits for the lock until interrupted, and returns null after {@code nanos} unless that is
   * {@link Scheduler#FOREVER}.
   */
  protected final @Nullable Lease tryTake(boolean shared, long nanos) throws InterruptedException {
    Patience.throwIfInterrupted();
    Lease hint = hint(shared);
    return tryFast(hint, shared) ? hint : takeSlowly(shared, nanos);
  }

  /** Like {@link #tryTake(boolean, long)}, and converts the time only if it may have to wait. */
  protected final @Nullable Lease tryTake(boolean shared, Duration timeout)
      throws InterruptedException {
    Objects.requireNonNull(timeout, "timeout");
    Patience.throwIfInterrupted();
    Lease hint = hint(shared);
    return tryFast(hint, shared) ? hint : takeSlowly(shared, TimeUnit.NANOSECONDS.convert(timeout));
  }

  private @Nullable Lease takeSlowly(boolean shared, long nanos) throws InterruptedException {
    Lease lease = OutOfLine.acquire(this, shared, nanos, true);
    if (lease == null) {
      Patience.throwIfInterrupted();
    }
    return lease;
  }

  /**
   * Releases the lock, for a caller that has not kept what it got for taking it.
   *
   * @throws IllegalMonitorStateException if the thread does not hold it
   */
  protected final void letGo(boolean shared) {
    Lease hint = hint(shared);
    raw.unlock(hint.isMine() ? hint : Lease.NONE, shared);
  }

  final void setHint(boolean shared, Lease lease) {
    if (shared) {
      sharedHint = lease;
    } else {
      exclusiveHint = lease;
    }
  }

  private Lease hint(boolean shared) {
    return shared ? sharedHint : exclusiveHint;
  }

  private boolean tryFast(Lease hint, boolean shared) {
    return hint.isMine()
        && ((!hint.isSpent() && raw.tryEnterUnder(hint, shared))
            || (raw.reentrant && hint.tryReenter(raw.id)));
  }
}
