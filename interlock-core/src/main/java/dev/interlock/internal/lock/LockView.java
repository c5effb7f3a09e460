package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** One side of a lock, as a plain {@link Lock}. */
public abstract class LockView extends LockHandle implements Lock {

  private LockView(RawLock raw) {
    super(raw);
  }

  /** Returns a view of one side. */
  public static Lock of(RawLock raw, boolean shared) {
    return shared ? new Shared(raw) : new Exclusive(raw);
  }

  /** A method and not a field, so that the compiler keeps only one side of each fast path. */
  abstract boolean shared();

  @Override
  public void lock() {
    take(shared());
  }

  @Override
  public void lockInterruptibly() throws InterruptedException {
    tryTake(shared(), Scheduler.FOREVER);
  }

  @Override
  public boolean tryLock() {
    return tryTake(shared()) != null;
  }

  @Override
  public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
    return tryTake(shared(), unit.toNanos(time)) != null;
  }

  @Override
  public void unlock() {
    letGo(shared());
  }

  @Override
  public Condition newCondition() {
    if (shared()) {
      throw new UnsupportedOperationException(
          "A read lock has no conditions; use the write lock of " + raw);
    }
    return new LockCondition(raw);
  }

  @Override
  public String toString() {
    return (shared() ? "read lock " : "lock ") + raw;
  }

  private static final class Shared extends LockView {
    Shared(RawLock raw) {
      super(raw);
    }

    @Override
    boolean shared() {
      return true;
    }
  }

  private static final class Exclusive extends LockView {
    Exclusive(RawLock raw) {
      super(raw);
    }

    @Override
    boolean shared() {
      return false;
    }
  }
}
