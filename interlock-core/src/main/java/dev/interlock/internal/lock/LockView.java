package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** One side of a lock, as a plain {@link Lock}. */
public final class LockView extends LockHandle implements Lock {

  private final boolean shared;

  public LockView(RawLock raw, boolean shared) {
    super(raw);
    this.shared = shared;
  }

  @Override
  public void lock() {
    take(shared);
  }

  @Override
  public void lockInterruptibly() throws InterruptedException {
    tryTake(shared, Scheduler.FOREVER);
  }

  @Override
  public boolean tryLock() {
    return tryTake(shared) != null;
  }

  @Override
  public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
    return tryTake(shared, unit.toNanos(time)) != null;
  }

  @Override
  public void unlock() {
    letGo(shared);
  }

  @Override
  public Condition newCondition() {
    if (shared) {
      throw new UnsupportedOperationException(
          "A read lock has no conditions; use the write lock of " + raw);
    }
    return new LockCondition(raw);
  }

  @Override
  public String toString() {
    return (shared ? "read lock " : "lock ") + raw;
  }
}
