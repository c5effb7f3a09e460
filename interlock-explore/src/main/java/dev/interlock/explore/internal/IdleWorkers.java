package dev.interlock.explore.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A task given to a thread that already exists leaves one trace: a worker that was idle uses processor time.
 * Other tests or its own timers may be the cause, so the scenario gets the blame only if, several times over, the whole
 * pool is idle and stays so without it, and stirs with it. The pauses are of random length, so that neither a timer nor
 * another exploration can keep in step.
 */
/** Tells whether a scenario wakes the pools, schedulers and loops that were there before it. */
final class IdleWorkers {
  private static final long SLOWEST_WAKE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
  private static final long WAKE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);
  private static final long SETTLE_NANOS = TimeUnit.MILLISECONDS.toNanos(60);
  private static final int TRIALS = 8;
  private static final int IDLE_TRIES = 10;

  private final List<Worker> workers = new ArrayList<>();
  private @Nullable String scheduler;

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
      return Duty.of(thread) == Duty.WORKING;
    }

    /** A worker that waits for a lock or a latch in the middle of a task only looks summoned. */
    boolean isSlowToWake() {
      return Threads.isSummoned(thread) && thread.getState() != Thread.State.RUNNABLE && !isBusy();
    }

    /** Returns whether the thread has run since the last look. */
    boolean look() {
      long before = seen;
      seen = Threads.cpuNanos(thread);
      return seen > before; // It is -1 once the thread has ended.
    }
  }

  /** Notes the workers that there are now. The common pool has a watch of its own. */
  IdleWorkers(List<Thread> outsiders) {
    // The caller's own pool is that of the test runner.
    String runners = Threads.poolOf(Thread.currentThread());
    for (Thread thread : outsiders) {
      if (!Threads.poolOf(thread).equals(runners)
          && !thread.getName().contains("commonPool-worker")) {
        watch(thread, Duty.of(thread));
      }
    }
  }

  /** Returns the name of a thread that was waiting for a timer, which a later one does not wake. */
  @Nullable
  String schedulerWithTimer() {
    return scheduler;
  }

  /** Returns the name of a thread that {@code scenario} wakes, if it woke one since the start. */
  @Nullable
  String wokenBy(Runnable scenario) {
    if (workers.isEmpty()) {
      return null;
    }
    List<Worker> woken = keepStirred(GRACE_NANOS);
    long trialNanos = 0;
    for (int trial = 0; trial < TRIALS && !workers.isEmpty(); trial++) {
      dropBusy();
      stirred();
      long least = Math.max(WAKE_NANOS, 2 * trialNanos);
      Pause.of(ThreadLocalRandom.current().nextLong(least, 2 * least));
      drop(stirred());
      if (!workers.isEmpty()) {
        long start = System.nanoTime();
        scenario.run();
        woken = keepStirred(WAKE_NANOS);
        trialNanos = System.nanoTime() - start;
      }
    }
    return workers.isEmpty() ? null : woken.get(0).thread.getName();
  }

  private void watch(Thread thread, Duty duty) {
    if (duty != Duty.NONE) {
      workers.add(new Worker(thread));
    }
    if (duty == Duty.AWAITING_TIMER) {
      scheduler = thread.getName();
    }
  }

  private List<Worker> stirred() {
    return workers.stream().filter(Worker::look).toList();
  }

  /** Keeps the pools that have stirred. A worker that shows no summons gets {@code graceNanos}. */
  private List<Worker> keepStirred(long graceNanos) {
    if (!workers.stream().allMatch(worker -> Threads.showsSummons(worker.thread))) {
      Pause.of(graceNanos);
    }
    awaitSummoned();
    List<Worker> woken = stirred();
    workers.removeIf(worker -> !worker.sharesPoolWith(woken));
    return woken;
  }

  private void awaitSummoned() {
    long start = System.nanoTime();
    while (workers.stream().anyMatch(Worker::isSlowToWake)
        && System.nanoTime() - start < SLOWEST_WAKE_NANOS
        && !Thread.currentThread().isInterrupted()) {
      Pause.of(GRACE_NANOS);
    }
  }

  private void drop(List<Worker> others) {
    workers.removeIf(worker -> worker.sharesPoolWith(others));
  }

  /** Gives the pools time to finish their tasks, and drops those that do not. */
  private void dropBusy() {
    List<Worker> busy = workers;
    for (int i = 0; i < IDLE_TRIES && !busy.isEmpty(); i++) {
      Pause.of(SETTLE_NANOS);
      busy = workers.stream().filter(Worker::isBusy).toList();
    }
    drop(busy);
  }
}
