package dev.interlock.lock;

import dev.interlock.internal.Text;
import dev.interlock.internal.lock.Lease;
import org.jspecify.annotations.Nullable;

/**
 * One acquisition of a lock, and the way to its value. Close it in the method that uses it, with
 * try-with-resources, and let neither it nor the value outlive that block.
 *
 * <p>Every method throws {@link IllegalStateException} on any thread but the one that took the
 * lock, and once the guard is closed.
 *
 * @param <T> the guarded value
 */
public final class Guard<T extends @Nullable Object> implements AutoCloseable {
  private final Guarded<T> source;

  private final Thread thread = Thread.currentThread();
  private final boolean shared;

  /** Null unless the guard is open. */
  @Nullable
  Lease lease;

  Guard(Guarded<T> source, boolean shared) {
    this.source = source;

    this.shared = shared;
  }

  /** Returns the guarded value. */
  public T get() {
    checkUsable();
    return source.value;
  }

  /**
   * Replaces the guarded value.
   *
   * @throws IllegalStateException if this is a read guard
   */
  public void set(T value) {
    checkUsable();
    if (shared) {
      throw new IllegalStateException("A read guard cannot replace the value of " + source.raw());
    }
    source.value = value;
  }

  /** Releases the lock. */
  @Override
  public void close() {
    // So small that it is inlined even into the cold exception path of try-with-resources, where a
    // call would make the guard escape.
    release();
  }

  private void release() {
    Lease held = checkUsable();
    lease = null;
    source.raw().unlock(held, shared);
  }

  private Lease checkUsable() {
    Lease held = lease;
    if (held == null || thread != Thread.currentThread()) {
      throw unusable(source, thread);
    }
    return held;
  }

  // Static, because a guard that is passed to a method that is not inlined has to be allocated.
  private static IllegalStateException unusable(Guarded<?> source, Thread owner) {
    return new IllegalStateException("This guard of " + source.raw()
        + (owner == Thread.currentThread()
            ? " is closed"
            : " belongs to thread " + Text.quoted(owner.getName())));
  }
}
