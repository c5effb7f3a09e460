package dev.interlock.explore.internal;

import dev.interlock.internal.Daemons;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A task given to a pool whose threads already exist leaves one trace: a worker that was idle uses processor
 * time. Other tests may be the cause, so the scenario gets the blame only if, several times over, the same pool stands
 * still without it and stirs with it. The pauses differ in length, so that nothing periodic can keep in step.
 */
/** Tells whether a scenario wakes the workers of pools that were there before it. */
final class IdleWorkers {
  private static final int MAX_THREADS = 512;
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
  private static final long WAKE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);
  private static final int TRIALS = 3;
  private static final int IDLE_TRIES = 10;

  private final List<Worker> workers = new ArrayList<>();

  /** The workers of one pool take turns, so they are judged together, by their name's stem. */
  private static final class Worker {
    final Thread thread;
    final String pool;
    long seen;

    Worker(Thread thread) {
      this.thread = thread;
      this.pool = thread.getName().replaceAll("\\d+$", "");
      look();
    }

    /** Returns whether the thread has run since the last look. */
    boolean look() {
      long before = seen;
      seen = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
      return seen != before;
    }
  }

  /** Notes the pool threads that there are now. */
  IdleWorkers() {
    ThreadGroup root = Objects.requireNonNull(Thread.currentThread().getThreadGroup());
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[MAX_THREADS];
    for (Thread thread : Arrays.copyOf(threads, root.enumerate(threads))) {
      if (thread != Thread.currentThread()
          && thread.getThreadGroup() != root
          && !thread.getName().startsWith(Daemons.PREFIX)
          && isWatched(thread)) {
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
    List<Worker> woken = keepPoolsOf(stirred());
    for (int trial = 1; trial <= TRIALS && !workers.isEmpty(); trial++) {
      awaitIdle();
      stirred();
      Pause.of(WAKE_NANOS * (trial + 1));
      List<String> noisy = stirred().stream().map(worker -> worker.pool).toList();
      workers.removeIf(worker -> noisy.contains(worker.pool));
      if (!workers.isEmpty()) {
        scenario.run();
        Pause.of(WAKE_NANOS);
        woken = keepPoolsOf(stirred());
      }
    }
    return workers.isEmpty() ? null : woken.get(0).thread.getName();
  }

  private List<Worker> stirred() {
    return workers.stream().filter(Worker::look).toList();
  }

  private List<Worker> keepPoolsOf(List<Worker> woken) {
    List<String> pools = woken.stream().map(worker -> worker.pool).toList();
    workers.removeIf(worker -> !pools.contains(worker.pool));
    return woken;
  }

  private void awaitIdle() {
    for (int i = 0; i < IDLE_TRIES; i++) {
      Pause.of(WAKE_NANOS);
      if (workers.stream()
          .allMatch(worker -> has(worker.thread.getStackTrace(), "getTask", "awaitWork", "loop"))) {
        return;
      }
    }
  }

  /**
   * A scheduler that has a timer set wakes by itself, so only the one behind {@code orTimeout} is
   * worth the false alarms. The common pool has a watch of its own.
   */
  private static boolean isWatched(Thread thread) {
    Thread.State state = thread.getState();
    StackTraceElement[] stack = thread.getStackTrace();
    boolean hasTimer = state != Thread.State.WAITING
        && !thread.getName().endsWith("elayScheduler")
        && Arrays.stream(stack).anyMatch(frame -> frame.getClassName().contains("Delay"));
    return !hasTimer
        && !thread.getName().contains("commonPool-worker")
        && has(stack, "runWorker", "loop");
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
