package dev.interlock.lock;

import dev.interlock.internal.lock.LockView;
import dev.interlock.internal.lock.Mode;
import dev.interlock.internal.lock.Ranking;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value that one thread at a time may use.
 *
 * <pre>{@code
 * Mutex<List<String>> names = Mutex.of("names", new ArrayList<>());
 *
 * try (Guard<List<String>> guard = names.lock()) {
 *   guard.get().add("a");
 * }
 * int size = names.with(List::size);
 * }</pre>
 *
 * <p>Every way of taking it throws {@link DeadlockException} if the thread holds it already, unless
 * it is {@link LockOption#REENTRANT}. A way that can wait also checks the lock order, and may throw
 * {@link LockOrderException}; one that can wait forever throws {@code DeadlockException} instead of
 * closing a wait cycle. An exception thrown under the lock leaves it usable.
 *
 * <p>A newcomer may overtake waiting threads, but not one that has been losing for more than a few
 * milliseconds. Waiting does not pin a virtual thread. Releasing the lock happens-before the next
 * acquisition.
 *
 * @param <T> the guarded value
 */
public final class Mutex<T extends @Nullable Object> extends Guarded<T> {
  Mutex(String name, @Nullable Ranking ranking, T value, LockOption... options) {
    super(name, ranking, Mode.EXCLUSIVE, value, options);
  }

  /**
   * Creates a mutex whose place in the lock order is learned from use; {@link LockOrder#mutex}
   * declares it instead.
   *
   * @param name the kind of lock, such as {@code account}; order and metrics are shared by all
   *     locks of a name
   */
  public static <T extends @Nullable Object> Mutex<T> of(
      String name, T value, LockOption... options) {
    return new Mutex<>(name, null, value, options);
  }

  /**
   * Applies {@code action} to the values of two mutexes of one name, taking them in an order that
   * all threads agree on. If they are the same mutex, it is taken once.
   *
   * @throws IllegalArgumentException if their names differ
   */
  public static <T extends @Nullable Object, R extends @Nullable Object> R withBoth(
      Mutex<T> first, Mutex<T> second, BiFunction<? super T, ? super T, ? extends R> action) {
    return applyToBoth(first, second, action);
  }

  /** Waits for the lock, whatever interrupts arrive. */
  public Guard<T> lock() {
    return guard(EXCLUSIVE);
  }

  /** Waits for the lock until the thread is interrupted. */
  public Guard<T> lockInterruptibly() throws InterruptedException {
    return guardInterruptibly(EXCLUSIVE);
  }

  /** Takes the lock if that needs no waiting. This breaks no lock order. */
  public Optional<Guard<T>> tryLock() {
    return tryGuard(EXCLUSIVE);
  }

  /** Waits for the lock, and returns empty once {@code timeout} has passed. */
  public Optional<Guard<T>> tryLock(Duration timeout) throws InterruptedException {
    return tryGuard(EXCLUSIVE, timeout);
  }

  /** Applies {@code action} to the value under the lock, and returns its result. */
  public <R extends @Nullable Object> R with(Function<? super T, ? extends R> action) {
    return apply(EXCLUSIVE, action);
  }

  /** Passes the value to {@code action} under the lock. */
  public void run(Consumer<? super T> action) {
    accept(EXCLUSIVE, action);
  }

  /**
   * Returns this mutex as a plain lock with conditions, checked and measured like the other forms.
   */
  public Lock asLock() {
    return LockView.of(raw, EXCLUSIVE);
  }

  /** Returns the name, and nothing of the value. */
  @Override
  public String toString() {
    return "Mutex " + raw;
  }
}
