package dev.interlock.lock;

import dev.interlock.internal.lock.LockView;
import dev.interlock.internal.lock.Mode;
import dev.interlock.internal.lock.Ranking;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value that many threads may read at once, or one may change.
 *
 * <pre>{@code
 * RwLock<Map<String, Route>> routes = RwLock.of("routes", new HashMap<>());
 *
 * Route route = routes.withRead(map -> map.get(path));
 * try (Guard<Map<String, Route>> guard = routes.write()) {
 *   guard.get().put(path, route);
 * }
 * }</pre>
 *
 * <p>It is checked like a {@link Mutex}. New readers queue behind a waiting writer, so writers are
 * not starved, and a second read by the same thread is a re-entry. Asking to write while reading
 * always throws {@link DeadlockException}. Java cannot stop a reader from changing the value; that
 * is left to the caller.
 *
 * @param <T> the guarded value
 */
public final class RwLock<T extends @Nullable Object> extends Guarded<T> {
  RwLock(String name, @Nullable Ranking ranking, T value, LockOption... options) {
    super(name, ranking, Mode.WRITE, value, options);
  }

  /**
   * Creates a lock whose place in the lock order is learned from use; {@link LockOrder#rwLock}
   * declares it instead.
   *
   * @param name the kind of lock, such as {@code index}; order and metrics are shared by all locks
   *     of a name
   */
  public static <T extends @Nullable Object> RwLock<T> of(
      String name, T value, LockOption... options) {
    return new RwLock<>(name, null, value, options);
  }

  /** Like {@link Mutex#withBoth}, under both write locks. */
  public static <T extends @Nullable Object, R extends @Nullable Object> R withBoth(
      RwLock<T> first, RwLock<T> second, BiFunction<? super T, ? super T, ? extends R> action) {
    return applyToBoth(first, second, action);
  }

  /** Waits for the read lock, whatever interrupts arrive. */
  public Guard<T> read() {
    return guard(SHARED);
  }

  /** Waits for the write lock, whatever interrupts arrive. */
  public Guard<T> write() {
    return guard(EXCLUSIVE);
  }

  /** Waits for the read lock until the thread is interrupted. */
  public Guard<T> readInterruptibly() throws InterruptedException {
    return guardInterruptibly(SHARED);
  }

  /** Waits for the write lock until the thread is interrupted. */
  public Guard<T> writeInterruptibly() throws InterruptedException {
    return guardInterruptibly(EXCLUSIVE);
  }

  /** Takes the read lock if that needs no waiting. This breaks no lock order. */
  public Optional<Guard<T>> tryRead() {
    return tryGuard(SHARED);
  }

  /** Takes the write lock if that needs no waiting. This breaks no lock order. */
  public Optional<Guard<T>> tryWrite() {
    return tryGuard(EXCLUSIVE);
  }

  /** Waits for the read lock, and returns empty once {@code timeout} has passed. */
  public Optional<Guard<T>> tryRead(Duration timeout) throws InterruptedException {
    return tryGuard(SHARED, timeout);
  }

  /** Waits for the write lock, and returns empty once {@code timeout} has passed. */
  public Optional<Guard<T>> tryWrite(Duration timeout) throws InterruptedException {
    return tryGuard(EXCLUSIVE, timeout);
  }

  /** Applies {@code action} to the value under the read lock, and returns its result. */
  public <R extends @Nullable Object> R withRead(Function<? super T, ? extends R> action) {
    return apply(SHARED, action);
  }

  /** Applies {@code action} to the value under the write lock, and returns its result. */
  public <R extends @Nullable Object> R withWrite(Function<? super T, ? extends R> action) {
    return apply(EXCLUSIVE, action);
  }

  /** Passes the value to {@code action} under the read lock. */
  public void runRead(Consumer<? super T> action) {
    accept(SHARED, action);
  }

  /** Passes the value to {@code action} under the write lock. */
  public void runWrite(Consumer<? super T> action) {
    accept(EXCLUSIVE, action);
  }

  /**
   * Returns this lock as a plain one, checked and measured like the other forms. Its write side has
   * conditions.
   */
  public ReadWriteLock asReadWriteLock() {
    return new Sides(LockView.of(raw, SHARED), LockView.of(raw, EXCLUSIVE));
  }

  /** Returns the name, and nothing of the value. */
  @Override
  public String toString() {
    return "RwLock " + raw;
  }

  private record Sides(Lock readLock, Lock writeLock) implements ReadWriteLock {}
}
