package dev.interlock.junit.internal;

import dev.interlock.internal.Daemons;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.internal.point.Scope;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;

/*
 * Overview. A step is one call of the test's code. Steps share a worker, which is left behind if one hangs; later steps
 * get a new one. A test that is bound to JUnit's thread runs there, and an alarm interrupts it.
 *
 * JUnit's @Timeout may go on to the tear-down while the caller of a step is still waiting here, so a step keeps its own
 * state. Whoever reports on a step holds its monitor, which the step takes before it returns: so the interrupt that
 * follows a slow report does not reach a later step.
 */

/** Runs a test's methods, one after another, each within the deadline. */
final class TestThread implements AutoCloseable {
  /** The step that each calling thread is waiting for. */
  private static final ConcurrentHashMap<Thread, Step> STEPS = new ConcurrentHashMap<>();

  private final String name;
  private final boolean inPlace;
  private final @Nullable Scope scope;
  private final long beganNanos = System.nanoTime();
  private final Set<Long> threadIds = ConcurrentHashMap.newKeySet();
  private volatile @Nullable ExecutorService worker;

  TestThread(String name, Settings settings, @Nullable Scope scope) {
    this.name = name;
    this.inPlace = settings.boundToThread();
    this.scope = scope;
  }

  /** Returns the report on the step that JUnit's {@code Timeout} is about to interrupt, if any. */
  static @Nullable AssertionError beforeInterrupting(Thread caller) {
    Step step = STEPS.get(caller);
    return step == null ? null : step.giveUp("did not finish within its @Timeout.");
  }

  /**
   * Returns or throws what {@code code} does, or throws {@link AssertionError} if it hangs.
   *
   * @param deadline zero for none
   */
  <T extends @Nullable Object> T run(String what, Duration deadline, Invocation<T> code)
      throws Throwable {
    Step step = new Step(what, deadline);
    STEPS.put(step.caller, step);
    try {
      if (deadline.isZero()) {
        return step.perform(code);
      }
      return inPlace ? underAlarm(step, code) : onWorker(step, code);
    } catch (TimeoutException late) { // The test's own time-out names no cause.
      AssertionError cause =
          new AssertionError("After that time-out:" + HangReport.ofOthers(scope, beganNanos));
      cause.setStackTrace(new StackTraceElement[0]);
      late.addSuppressed(cause);
      throw late;
    } finally {
      STEPS.remove(step.caller);
      step.end();
    }
  }

  /** Returns whether a step has run on the thread with this id. */
  boolean hasUsed(long threadId) {
    return threadIds.contains(threadId);
  }

  private <T extends @Nullable Object> T onWorker(Step step, Invocation<T> code) throws Throwable {
    ExecutorService mine = worker();
    Invocation<T> outcome;
    try {
      outcome = mine.submit(() -> step.attempt(code)).get(step.nanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException | InterruptedException stopped) {
      AssertionError report = stopped instanceof TimeoutException
          ? step.giveUpAtDeadline()
          : step.giveUp("was interrupted before it finished.");
      mine.shutdownNow();
      throw report == null ? stopped : report;
    } catch (ExecutionException broken) {
      throw new IllegalStateException("Could not run " + step.what, broken);
    } finally {
      if (step.end() != null) {
        mine.shutdownNow();
      }
    }
    return outcome.proceed();
  }

  private <T extends @Nullable Object> T underAlarm(Step step, Invocation<T> code)
      throws Throwable {
    Thread alarm = Daemons.factory("deadline").newThread(step::interruptAtDeadline);
    alarm.start();
    Invocation<T> outcome = step.attempt(code);
    AssertionError report = step.end();
    alarm.interrupt();
    if (report != null && step.rang) {
      Thread.interrupted();
      throw report;
    }
    return outcome.proceed();
  }

  private ExecutorService worker() {
    ExecutorService current = worker;
    if (current == null) {
      // Not one of Daemons: this runs the user's code, and inherits what JUnit's thread has.
      current = Executors.newSingleThreadExecutor(task -> {
        Thread made = new Thread(task, "test " + name);
        made.setDaemon(true);
        return made;
      });
      worker = current;
    }
    return current;
  }

  @Override
  public void close() {
    ExecutorService current = worker;
    worker = null;
    if (current != null) {
      current.shutdownNow();
    }
  }

  private final class Step {
    final String what;
    final Thread caller = Thread.currentThread();
    volatile boolean rang;
    private final Duration deadline;
    private volatile Thread thread = caller;
    private @Nullable AssertionError report;
    private boolean ended;

    Step(String what, Duration deadline) {
      this.what = what;
      this.deadline = deadline;
    }

    long nanos() {
      return deadline.toNanos();
    }

    <T extends @Nullable Object> T perform(Invocation<T> code) throws Throwable {
      thread = Thread.currentThread();
      threadIds.add(thread.getId());
      try (Registration entered = scope == null ? () -> {} : scope.enter()) {
        return code.proceed();
      }
    }

    /** Runs the code, and returns something that gives its outcome again. */
    <T extends @Nullable Object> Invocation<T> attempt(Invocation<T> code) {
      try {
        T result = perform(code);
        return () -> result;
      } catch (Throwable failure) {
        return () -> {
          throw failure;
        };
      }
    }

    void interruptAtDeadline() {
      try {
        TimeUnit.NANOSECONDS.sleep(nanos());
        ring();
      } catch (InterruptedException inTime) {
        // The step has ended.
      }
    }

    /** The thread may never come back to fail its test, so the report is logged as well. */
    private synchronized void ring() {
      AssertionError late = giveUpAtDeadline();
      if (late != null) {
        rang = true;
        Log.warn(String.valueOf(late.getMessage()));
        caller.interrupt();
        if (scope != null) {
          scope.disarmAll();
        }
      }
    }

    @Nullable
    AssertionError giveUpAtDeadline() {
      return giveUp("did not finish within " + deadline.toMillis() + " ms.");
    }

    /** Returns the report, unless the step has ended or has been reported on. */
    synchronized @Nullable AssertionError giveUp(String why) {
      if (ended || report != null) {
        return null;
      }
      worker = null;
      StackTraceElement[] stack = thread.getStackTrace();
      report = new AssertionError(what + " " + why + HangReport.of(thread, scope, beganNanos));
      report.setStackTrace(stack);
      return report;
    }

    /** Waits for a report that is under way, and returns the one that was made, if any. */
    synchronized @Nullable AssertionError end() {
      ended = true;
      return report;
    }
  }
}
