package dev.interlock.internal.point;

import dev.interlock.internal.Registration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * One test, as the owner of gates and failpoints. It has the threads that {@linkplain #enter enter}
 * it and those that they start. A test that runs alone also has every thread that is nobody's.
 */
public final class Scope {
  private static final InheritableThreadLocal<@Nullable Scope> ENTERED =
      new InheritableThreadLocal<>();
  private static final Deque<Scope> ALONE = new ConcurrentLinkedDeque<>();

  private final @Nullable ForkJoinPool runnerPool = ForkJoinTask.getPool();
  private final Thread runner = Thread.currentThread();
  private final Deque<Arming> armings = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  private Scope() {}

  /**
   * Opens a scope, which the calling thread has yet to enter.
   *
   * @param alone whether no other test runs meanwhile
   */
  public static Scope open(boolean alone) {
    Scope scope = new Scope();
    if (alone) {
      ALONE.push(scope);
    }
    return scope;
  }

  /** Returns the test that the calling thread works for, or null if that cannot be told. */
  public static @Nullable Scope current() {
    Scope entered = ENTERED.get();
    return entered != null && !entered.closed && !entered.isOnSharedWorker()
        ? entered
        : ALONE.peek();
  }

  // The test runner's pool and the common pool grow on whichever thread needs them first.
  private boolean isOnSharedWorker() {
    ForkJoinPool pool = ForkJoinTask.getPool();
    return pool != null
        && Thread.currentThread() != runner
        && (pool == runnerPool || pool == ForkJoinPool.commonPool());
  }

  /** Puts the calling thread in this scope until it closes the result. */
  public Registration enter() {
    Scope previous = ENTERED.get();
    ENTERED.set(this);
    return () -> ENTERED.set(previous);
  }

  void adopt(Arming arming) {
    armings.add(arming);
    if (closed) {
      arming.disarm();
    }
  }

  /** Disarms all that the test has armed so far, and says which of it tested nothing. */
  public List<String> disarmAll() {
    List<String> failures = new ArrayList<>();
    for (Arming arming = armings.poll(); arming != null; arming = armings.poll()) {
      String failure = arming.finish();
      if (failure != null) {
        failures.add(failure);
      }
    }
    return failures;
  }

  /** Ends the scope, so that its threads are nobody's, and does a last {@link #disarmAll}. */
  public List<String> close() {
    closed = true;
    ALONE.remove(this);
    return disarmAll();
  }
}
