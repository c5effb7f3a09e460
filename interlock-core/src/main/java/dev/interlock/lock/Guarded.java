package dev.interlock.lock;

import dev.interlock.internal.Scheduler;
import dev.interlock.internal.lock.Lease;
import dev.interlock.internal.lock.LockHandle;
import dev.interlock.internal.lock.Mode;
import dev.interlock.internal.lock.Ranking;
import dev.interlock.internal.lock.RawLock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value and its lock: every form of access, once for both kinds of lock. A guard is made before
 * its lock is taken, so that running out of memory cannot leave the lock held.
 */
abstract class Guarded<T extends @Nullable Object> extends LockHandle {
  static final boolean SHARED = true;
  static final boolean EXCLUSIVE = false;

  T value;

  Guarded(
      String name, @Nullable Ranking ranking, Mode exclusiveMode, T value, LockOption... options) {
    super(new RawLock(
        name,
        ranking,
        exclusiveMode,
        has(options, LockOption.BRIEF),
        has(options, LockOption.REENTRANT)));
    this.value = value;
  }

  private static boolean has(LockOption[] options, LockOption wanted) {
    return options.length > 0 && List.of(options).contains(wanted);
  }

  final RawLock raw() {
    return raw;
  }

  final Guard<T> guard(boolean shared) {
    Guard<T> guard = new Guard<>(this, shared);
    guard.lease = take(shared);
    return guard;
  }

  final Guard<T> guardInterruptibly(boolean shared) throws InterruptedException {
    Guard<T> guard = new Guard<>(this, shared);
    guard.lease = tryTake(shared, Scheduler.FOREVER);
    return guard;
  }

  final Optional<Guard<T>> tryGuard(boolean shared) {
    Guard<T> guard = new Guard<>(this, shared);
    Optional<Guard<T>> taken = Optional.of(guard);
    guard.lease = tryTake(shared);
    return guard.lease != null ? taken : Optional.empty();
  }

  final Optional<Guard<T>> tryGuard(boolean shared, Duration timeout) throws InterruptedException {
    Guard<T> guard = new Guard<>(this, shared);
    Optional<Guard<T>> taken = Optional.of(guard);
    guard.lease = tryTake(shared, timeout);
    return guard.lease != null ? taken : Optional.empty();
  }

  final <R extends @Nullable Object> R apply(
      boolean shared, Function<? super T, ? extends R> action) {
    Lease lease = take(shared);
    try {
      return action.apply(value);
    } finally {
      raw.unlock(lease, shared);
    }
  }

  final void accept(boolean shared, Consumer<? super T> action) {
    Lease lease = take(shared);
    try {
      action.accept(value);
    } finally {
      raw.unlock(lease, shared);
    }
  }

  static <T extends @Nullable Object, R extends @Nullable Object> R applyToBoth(
      Guarded<T> first, Guarded<T> second, BiFunction<? super T, ? super T, ? extends R> action) {
    // No lambda here: see Rehearsal.
    Guarded<T> outer = first.raw.precedes(second.raw) ? first : second;
    RawLock inner = outer == first ? second.raw : first.raw;
    Lease outerLease = outer.take(EXCLUSIVE);
    try {
      if (first == second) {
        return action.apply(first.value, first.value);
      }
      Lease innerLease = inner.lockAfterSibling(outer.raw, outerLease);
      try {
        return action.apply(first.value, second.value);
      } finally {
        inner.unlock(innerLease, EXCLUSIVE);
      }
    } finally {
      outer.raw.unlock(outerLease, EXCLUSIVE);
    }
  }
}
