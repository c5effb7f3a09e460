package dev.interlock.agent.internal.track;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Who has the open connections of each JDBC data source. A connection belongs to the thread that
 * borrowed it, or that last asked it for a statement. Where data sources wrap each other, each has
 * loans of its own.
 */
public final class Loans {
  private static final int MAX_LOANS = 10_000;

  private static final Map<WeakKey, Loan> OPEN = new ConcurrentHashMap<>();

  private static final ClassValue<Boolean> OPENS_CONNECTIONS = new ClassValue<>() {
    @Override
    protected Boolean computeValue(Class<?> type) {
      return isSource(type);
    }
  };

  private static volatile @Nullable Failure lastFailure;

  private Loans() {}

  /** One open connection. */
  public static final class Loan {
    public final WeakKey source;
    public final long access;
    public final WeakKey holder = new WeakKey(Thread.currentThread());
    public final long holderId = JdkFields.threadId(Thread.currentThread());
    public final String holderName = Thread.currentThread().getName();
    private final long sinceNanos = System.nanoTime();

    Loan(WeakKey source, long access) {
      this.source = source;
      this.access = access;
    }
  }

  /** A request that a data source or driver refused by itself. */
  public static final class Failure {
    public final WeakKey source;
    public final long nanos = System.nanoTime();

    Failure(Object source) {
      this.source = new WeakKey(source);
    }
  }

  /** Returns a view of the loans. */
  public static Collection<Loan> open() {
    return Collections.unmodifiableCollection(OPEN.values());
  }

  /** Returns the latest failure, if there was one. */
  public static @Nullable Failure lastFailure() {
    return lastFailure;
  }

  /** Forgets the connections that were collected without being closed. */
  public static void sweep() {
    OPEN.keySet().removeIf(WeakKey::isGone);
  }

  /** Handles an event about a connection, on a thread that is muted. */
  static void event(TrackedThread me, Event event, Object subject, @Nullable Object detail) {
    switch (event) {
      case BORROWING -> {
        me.borrowing = new Borrowing(
            OPENS_CONNECTIONS.get(subject.getClass()) ? subject : null, me.nextSite, me.borrowing);
        me.nextSite = Sites.UNKNOWN;
      }
      case BORROWED -> borrowed(me, detail);
      case CONNECTION_USED -> used(subject);
      default -> OPEN.remove(new WeakKey(subject));
    }
  }

  private static void borrowed(TrackedThread me, @Nullable Object connection) {
    Borrowing call = me.borrowing;
    if (call == null) {
      return;
    }
    me.borrowing = call.outer;
    if (call.source == null) {
      return;
    }
    if (connection == null) {
      if (!call.delegated) {
        lastFailure = new Failure(call.source);
      }
      return;
    }
    WeakKey key = new WeakKey(connection);
    Loan inner = call.delegated ? OPEN.get(key) : null;
    if ((inner == null || inner.sinceNanos - call.sinceNanos < 0) && OPEN.size() < MAX_LOANS) {
      OPEN.put(key, new Loan(new WeakKey(call.source), Access.of(Access.PERMIT, call.site, 0)));
    }
  }

  private static void used(Object connection) {
    WeakKey key = new WeakKey(connection);
    Loan loan = OPEN.get(key);
    if (loan != null && loan.holder.get() != Thread.currentThread()) {
      OPEN.replace(key, loan, new Loan(loan.source, loan.access));
    }
  }

  /** By name, since the JVM may have no {@code java.sql}. */
  private static boolean isSource(@Nullable Class<?> type) {
    if (type == null) {
      return false;
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (isSource(implemented)) {
        return true;
      }
    }
    return type.getName().equals("javax.sql.DataSource")
        || type.getName().equals("java.sql.Driver")
        || isSource(type.getSuperclass());
  }
}
