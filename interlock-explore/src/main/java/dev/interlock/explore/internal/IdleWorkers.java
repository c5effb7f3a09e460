package dev.interlock.explore.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A task given to a pool whose threads already exist leaves one trace: a worker that was idle uses processor
 * time. Other tests may be the cause, so the scenario gets the blame only if, several times over, the whole pool is idle
 * and stays so without it, and stirs with it. The pauses are of random length, so that neither a timer nor another
 * exploration can keep in step.
 */
/** Tells whether a scenario wakes the workers of pools that were there before it. */
final class IdleWorkers {
  private static final long SLOWEST_WAKE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
  private static final long WAKE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);
  private static final int TRIALS = 5;
  private static final int IDLE_TRIES = 15;

  private final List<Worker> workers = new ArrayList<>();

  /** The workers of one pool take turns, so they are judged together, by their name's stem. */
  private static final class Worker {
    final Thread thread;
    final String pool;
    long seen;

    Worker(Thread thread) {
      this.thread = thread;
      this.pool = Threads.poolOf(thread);
      look();
    }

    boolean sharesPoolWith(List<Worker> others) {
      return others.stream().anyMatch(other -> other.pool.equals(pool));
    }

    boolean isBusy() {
      StackTraceElement[] stack = thread.getStackTrace();
      return Threads.isTimer(thread)
          ? thread.getState() == Thread.State.RUNNABLE
          : stack.length > 0 && !has(stack, "getTask", "awaitWork", "loop");
    }

    boolean isSlowToWake() {
      return Threads.isSummoned(thread) && Threads.cpuNanos(thread) == seen;
    }

    /** Returns whether the thread has run since the last look. */
    boolean look() {
      long before = seen;
      seen = Threads.cpuNanos(thread);
      return seen > before; // It is -1 once the thread has ended.
    }
  }

  /** Notes the pool threads that there are now. */
  IdleWorkers(List<Thread> outsiders) {
    // The caller's own pool is that of the test runner.
    String runners = Threads.poolOf(Thread.currentThread());
    for (Thread thread : outsiders) {
      if (!Threads.poolOf(thread).equals(runners) && isWatched(thread)) {
        workers.add(new Worker(thread));
      }
    }
  }

  /** Returns the name of a thread that {@code scenario} wakes, if it woke one since the start. */
  @Nullable
  String wokenBy(Runnable scenario) {
    if (workers.isEmpty()) {
      return null;
    }
    Pause.of(GRACE_NANOS);
    List<Worker> woken = keepStirred();
    long trialNanos = WAKE_NANOS;
    for (int trial = 0; trial < TRIALS && !workers.isEmpty(); trial++) {
      dropBusy();
      stirred();
      Pause.of(ThreadLocalRandom.current().nextLong(2 * trialNanos, 4 * trialNanos));
      drop(stirred());
      if (!workers.isEmpty()) {
        long start = System.nanoTime();
        scenario.run();
        Pause.of(WAKE_NANOS);
        trialNanos = System.nanoTime() - start;
        woken = keepStirred();
      }
    }
    return workers.isEmpty() ? null : woken.get(0).thread.getName();
  }

  private List<Worker> stirred() {
    return workers.stream().filter(Worker::look).toList();
  }

  private List<Worker> keepStirred() {
    long start = System.nanoTime();
    while (workers.stream().anyMatch(Worker::isSlowToWake)
        && System.nanoTime() - start < SLOWEST_WAKE_NANOS
        && !Thread.currentThread().isInterrupted()) {
      Pause.of(GRACE_NANOS);
    }
    List<Worker> woken = stirred();
    workers.removeIf(worker -> !worker.sharesPoolWith(woken));
    return woken;
  }

  private void drop(List<Worker> others) {
    workers.removeIf(worker -> worker.sharesPoolWith(others));
  }

  /** Gives the pools time to finish their tasks, and drops those that do not. */
  private void dropBusy() {
    List<Worker> busy = workers;
    for (int i = 0; i < IDLE_TRIES && !busy.isEmpty(); i++) {
      Pause.of(WAKE_NANOS);
      busy = workers.stream().filter(Worker::isBusy).toList();
    }
    drop(busy);
  }

  /**
   * A scheduler that has a timer set wakes by itself, so only the one behind {@code orTimeout} is
   * worth the false alarms. The common pool has a watch of its own.
   */
  private static boolean isWatched(Thread thread) {
    Thread.State state = thread.getState();
    if (Threads.isTimer(thread)) {
      return state == Thread.State.WAITING;
    }
    StackTraceElement[] stack = thread.getStackTrace();
    boolean hasTimer = state != Thread.State.WAITING
        && !thread.getName().endsWith("elayScheduler")
        && Arrays.stream(stack).anyMatch(frame -> frame.getClassName().contains("Delay"));
    return !hasTimer
        && !thread.getName().contains("commonPool-worker")
        && (has(stack, "runWorker", "loop")
            || (state == Thread.State.RUNNABLE && isStarting(stack)));
  }

  /** A pool's new thread may not have got as far as its loop. */
  private static boolean isStarting(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .map(StackTraceElement::getClassName)
        .allMatch(name -> name.equals("java.lang.Thread") || name.endsWith("Executor$Worker"));
  }

  private static boolean has(StackTraceElement[] stack, String... methods) {
    for (StackTraceElement frame : stack) {
      if (frame.getClassName().startsWith("java.util.concurrent.")
          && Arrays.asList(methods).contains(frame.getMethodName())) {
        return true;
      }
    }
    return false;
  }
}
