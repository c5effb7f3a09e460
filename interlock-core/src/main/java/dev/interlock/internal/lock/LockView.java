package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** One side of a lock, as a plain {@link Lock}. */
public final class LockView implements Lock {
  private final RawLock raw;
  private final boolean shared;

  public LockView(RawLock raw, boolean shared) {
    this.raw = raw;
    this.shared = shared;
  }

  @Override
  public void lock() {
    raw.lock(shared);
  }

  @Override
  public void lockInterruptibly() throws InterruptedException {
    raw.tryLock(shared, Scheduler.FOREVER);
  }

  @Override
  public boolean tryLock() {
    return raw.tryLock(shared) != null;
  }

  @Override
  public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
    return raw.tryLock(shared, unit.toNanos(time)) != null;
  }

  @Override
  public void unlock() {
    raw.unlock(shared);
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
