package dev.interlock.explore.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Only the earliest of its timers wakes a scheduler's thread, so running the scenario again proves nothing
 * here. But a scheduler that had no timer does not wake by itself. If it has stirred, and no other thread has run in
 * the meantime, the scenario is the only possible cause. If others have run, the scenario is merely a suspect.
 */

/** Tells whether a scenario sets a timer on a scheduler or a {@code Timer} that had none. */
final class IdleTimers {
  /** The thread of a collected scheduler is woken too, and soon ends. */
  private static final long ENDING_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final List<Sleeper> schedulers = new ArrayList<>();
  private final List<Sleeper> others = new ArrayList<>();

  /**
   * A scheduler that has stirred.
   *
   * @param certain whether nobody but the scenario can be the cause
   */
  record Stir(String thread, boolean certain) {}

  private record Sleeper(Thread thread, long cpuNanos) {
    boolean hasRun() {
      return Threads.cpuNanos(thread) != cpuNanos;
    }

    boolean hasStirred() {
      return !isAsleep(thread) || hasRun();
    }
  }

  IdleTimers(List<Thread> outsiders) {
    List<Thread> idle = new ArrayList<>();
    Set<String> busyPools = new HashSet<>();
    for (Thread thread : outsiders) {
      if (isIdleScheduler(thread)) {
        idle.add(thread);
      } else if (!Threads.isTimer(thread)) {
        busyPools.add(Threads.poolOf(thread));
      }
    }
    // Of a pool's workers, one waits for the next timer and the rest look idle.
    idle.removeIf(thread -> busyPools.contains(Threads.poolOf(thread)));
    for (Thread thread : idle.isEmpty() ? idle : outsiders) {
      (idle.contains(thread) ? schedulers : others)
          .add(new Sleeper(thread, Threads.cpuNanos(thread)));
    }
  }

  @Nullable
  Stir stirred() {
    for (Sleeper scheduler : schedulers) {
      if (scheduler.hasStirred()) {
        boolean certain = others.stream().noneMatch(Sleeper::hasRun);
        Pause.of(ENDING_NANOS);
        if (scheduler.thread.isAlive()) {
          return new Stir(scheduler.thread.getName(), certain);
        }
      }
    }
    return null;
  }

  private static boolean isIdleScheduler(Thread thread) {
    return isAsleep(thread) && Duty.of(thread) == Duty.AWAITING_FIRST_TIMER && isAsleep(thread);
  }

  /** A thread that wakes between the two questions is no longer waiting at the second. */
  private static boolean isAsleep(Thread thread) {
    return thread.getState() == Thread.State.WAITING
        && !Threads.isSummoned(thread)
        && thread.getState() == Thread.State.WAITING;
  }
}
