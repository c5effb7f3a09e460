package dev.interlock.explore.internal;

import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;

/*
 * Overview. The pool's counters move as soon as it is given a task, so one look after each run misses none. But other
 * tests may use the pool too. The scenario gets the blame only if, several times over, the pool stands still while the
 * scenario is not running and moves when the same schedule is run again.
 */
/** Tells whether a scenario gives work to the common pool. */
final class CommonPoolWatch {
  private static final int TRIALS = 4;
  private static final int MAX_FALSE_ALARMS = 8;
  private static final long MIN_STILL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

  private final ForkJoinPool pool = ForkJoinPool.commonPool();
  private List<Thread> workers = List.of();
  private int poolSize;
  /**
   * A worker that takes a task hides a new one, so a pool that is in use at the start counts as
   * moved.
   */
  private long seen = pool.isQuiescent() ? activity() : -1;

  private int falseAlarms;

  /** Returns whether others use the pool so much that the watch has been given up. */
  boolean isBlind() {
    return falseAlarms >= MAX_FALSE_ALARMS;
  }

  boolean hasMoved() {
    return !isBlind() && activity() != seen;
  }

  /** Returns whether the pool moves whenever {@code schedule} is run, and only then. */
  boolean isMovedBy(Runnable schedule) {
    long runNanos = 0;
    int allowedMisses = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
      if (!awaitStillness(Math.max(MIN_STILL_NANOS, 2 * runNanos))) {
        falseAlarms = MAX_FALSE_ALARMS;
        return false;
      }
      long start = System.nanoTime();
      schedule.run();
      runNanos = System.nanoTime() - start;
      // A miss is forgiven once while earlier tasks are under way, since they may hide this one.
      if (activity() == seen && (pool.isQuiescent() || allowedMisses-- == 0)) {
        falseAlarms++;
        return false;
      }
    }
    return true;
  }

  private boolean awaitStillness(long nanos) {
    long start = System.nanoTime();
    do {
      seen = activity();
      Pause.of(nanos);
      if (activity() == seen) {
        return true;
      }
    } while (System.nanoTime() - start < PATIENCE_NANOS + nanos);
    return false;
  }

  /** Reads the counters in the order in which a task passes through them. */
  private long activity() {
    long queued = pool.getQueuedSubmissionCount();
    long active = pool.getActiveThreadCount();
    long counters = (queued << 48) + (active << 32) + pool.getStealCount();
    return queued + active == 0 ? counters + workerNanos() : counters;
  }

  /**
   * A parallel stream may take its tasks back before a worker gets to them. That leaves the
   * counters as they were, but the worker has been woken.
   */
  private long workerNanos() {
    int size = pool.getPoolSize();
    if (size != poolSize || (size > 0 && !workers.stream().allMatch(Thread::isAlive))) {
      workers = Threads.all().stream()
          .filter(thread ->
              thread instanceof ForkJoinWorkerThread worker && worker.getPool().equals(pool))
          .toList();
      poolSize = size;
    }
    long nanos = 0;
    for (Thread worker : workers) {
      nanos += Threads.cpuNanos(worker);
    }
    return nanos;
  }
}
