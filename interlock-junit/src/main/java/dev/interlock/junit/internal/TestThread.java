package dev.interlock.junit.internal;

import dev.interlock.internal.Registration;
import dev.interlock.internal.point.Scope;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;

/**
 * Runs a test's methods, one after another, on one thread that can be left behind if it hangs. The
 * methods after a hang get a new one.
 */
final class TestThread implements AutoCloseable {
  private final String name;
  private final Duration deadline;
  private final @Nullable Scope scope;
  private final long beganNanos = System.nanoTime();

  private volatile @Nullable ExecutorService executor;
  private volatile Thread thread = Thread.currentThread();

  TestThread(String name, Duration deadline, @Nullable Scope scope) {
    this.name = name;
    this.deadline = deadline;
    this.scope = scope;
  }

  /** Returns or throws what {@code step} does, or throws {@link AssertionError} if it hangs. */
  <T extends @Nullable Object> T run(String what, Invocation<T> step) throws Throwable {
    try {
      return deadline.isZero() ? inScope(step) : withDeadline(what, step);
    } catch (TimeoutException late) {
      // The test's own time-out names no cause.
      AssertionError cause =
          new AssertionError("After that time-out:" + HangReport.ofOthers(scope, beganNanos));
      cause.setStackTrace(new StackTraceElement[0]);
      late.addSuppressed(cause);
      throw late;
    }
  }

  private <T extends @Nullable Object> T withDeadline(String what, Invocation<T> step)
      throws Throwable {
    Future<Invocation<T>> outcome = executor().submit(() -> attempt(step));
    Invocation<T> replay;
    try {
      replay = outcome.get(deadline.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException late) {
      throw abandon(what + " did not finish within " + deadline.toMillis() + " ms.");
    } catch (InterruptedException stopped) {
      throw abandon(what + " was interrupted, as by a @Timeout, before it finished.");
    } catch (ExecutionException broken) {
      throw new IllegalStateException("Could not run " + what, broken);
    }
    return replay.proceed();
  }

  /** Runs the step, and returns something that gives its outcome again on another thread. */
  private <T extends @Nullable Object> Invocation<T> attempt(Invocation<T> step) {
    try {
      T result = inScope(step);
      return () -> result;
    } catch (Throwable failure) {
      return () -> {
        throw failure;
      };
    }
  }

  private <T extends @Nullable Object> T inScope(Invocation<T> step) throws Throwable {
    try (Registration entered = scope == null ? () -> {} : scope.enter()) {
      return step.proceed();
    }
  }

  /** Returns the thread that has run the latest step. */
  Thread thread() {
    return thread;
  }

  private ExecutorService executor() {
    ExecutorService current = executor;
    if (current == null) {
      // Not one of Daemons: this runs the user's code, and inherits what JUnit's thread has.
      current = Executors.newSingleThreadExecutor(task -> {
        Thread made = new Thread(task, "test " + name);
        made.setDaemon(true);
        thread = made;
        return made;
      });
      executor = current;
    }
    return current;
  }

  private AssertionError abandon(String headline) {
    StackTraceElement[] stack = thread.getStackTrace();
    AssertionError failure =
        new AssertionError(headline + HangReport.of(thread, scope, beganNanos));
    failure.setStackTrace(stack);
    close();
    return failure;
  }

  @Override
  public void close() {
    ExecutorService current = executor;
    executor = null;
    if (current != null) {
      current.shutdownNow();
    }
  }
}
