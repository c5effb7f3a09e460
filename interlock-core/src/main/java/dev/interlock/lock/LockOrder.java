package dev.interlock.lock;

import dev.interlock.internal.lock.Ranking;
import org.jspecify.annotations.Nullable;

/**
 * The order in which locks are taken, and the factory of the locks that follow it.
 *
 * <pre>{@code
 * static final LockOrder ORDER = LockOrder.of("engine > conn > vec_index / graph_index");
 *
 * Mutex<Connection> conn = ORDER.mutex("conn", connection);
 * }</pre>
 *
 * <p>A thread that holds a lock may wait only for those to its right; it may skip some. Between
 * peers, joined by {@code /}, either order is allowed but not both: the first that is seen becomes
 * the rule.
 */
public final class LockOrder {
  private final Ranking ranking;

  private LockOrder(Ranking ranking) {
    this.ranking = ranking;
  }

  /**
   * Declares an order, outermost first.
   *
   * @throws IllegalArgumentException if a name is missing or repeated, or holds white space,
   *     {@code <} or a comma
   */
  public static LockOrder of(String order) {
    return new LockOrder(Ranking.parse(order));
  }

  /**
   * Creates a mutex that owns {@code value}. Any number of locks may share a name.
   *
   * @throws IllegalArgumentException if this order does not have the name
   */
  public <T extends @Nullable Object> Mutex<T> mutex(String name, T value, LockOption... options) {
    return new Mutex<>(name, ranking, value, options);
  }

  /**
   * Creates a read-write lock that owns {@code value}. Any number of locks may share a name.
   *
   * @throws IllegalArgumentException if this order does not have the name
   */
  public <T extends @Nullable Object> RwLock<T> rwLock(
      String name, T value, LockOption... options) {
    return new RwLock<>(name, ranking, value, options);
  }

  /** Returns the order as {@link #of} reads it. */
  @Override
  public String toString() {
    return ranking.toString();
  }
}
