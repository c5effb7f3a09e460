package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * How long a thread will wait, and whether an interrupt ends the wait. A wait that an interrupt
 * ends fails like one that timed out, and leaves the interrupt set.
 */
record Patience(long nanos, boolean interruptible) {
  private static final Patience NONE = new Patience(0, false);
  static final Patience FOREVER = new Patience(Scheduler.FOREVER, false);

  /** A wait that ignores interrupts is either endless or none at all. */
  static Patience of(long nanos, boolean interruptible) {
    if (interruptible) {
      return interruptible(nanos);
    }
    return nanos > 0 ? FOREVER : NONE;
  }

  static Patience interruptible(long nanos) {
    return new Patience(Math.max(nanos, 0), true);
  }

  static void throwIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  boolean blocks() {
    return nanos > 0;
  }

  boolean isTimed() {
    return nanos != Scheduler.FOREVER;
  }

  /** Queues for the lock's turn, in a wait that began at {@code since}. */
  boolean awaitTurn(Holder me, RawLock lock, int flags, long since) {
    if (me.scheduler != null) {
      while (!lock.tryAcquire(flags)) {
        if (!me.scheduler.await(lock::isTurnFree, () -> "lock " + lock, nanos)) {
          return false;
        }
      }
      return true;
    }
    try {
      if (isTimed()) {
        return lock.tryAcquireNanos(flags, remaining(since));
      } else if (interruptible) {
        lock.acquireInterruptibly(flags);
      } else {
        lock.acquire(flags);
      }
      return true;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /**
   * Parks until {@code ready}, in a wait that began at {@code since}. Whoever makes it ready must
   * unpark the thread.
   */
  boolean await(
      Holder me, Object blocker, BooleanSupplier ready, Supplier<String> what, long since) {
    if (me.scheduler != null) {
      return ready.getAsBoolean() || me.scheduler.await(ready, what, nanos);
    }
    boolean interrupted = false;
    try {
      while (!ready.getAsBoolean()) {
        if ((interrupted && interruptible) || (isTimed() && remaining(since) <= 0)) {
          return false;
        } else if (isTimed()) {
          LockSupport.parkNanos(blocker, remaining(since));
        } else {
          LockSupport.park(blocker);
        }
        interrupted |= Thread.interrupted();
      }
      return true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  long remaining(long since) {
    return nanos - (System.nanoTime() - since);
  }
}
