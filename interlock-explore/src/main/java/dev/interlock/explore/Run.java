package dev.interlock.explore;

import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * The executors, threads and time of one schedule.
 *
 * <p>Tasks and threads run only while the body waits: in {@link #drain}, {@link #sleep} or
 * {@link #await}, and after its end. Only one runs at a time, and each step happens-before the
 * next. Time is virtual: it jumps to the next timer when nothing can run, or sooner within the
 * {@linkplain Explorer#lag lag}.
 *
 * <p>The names appear in timelines and replay tokens.
 */
public interface Run {
  /** The work of a thread. */
  @FunctionalInterface
  interface Action {
    /** Does the work. Any exception fails the schedule. */
    void run() throws Exception;
  }

  /**
   * Returns the serial executor of this name: one task at a time, in order. A task that throws
   * fails the schedule; so does a submitted one, unless somebody calls {@code get} on its future.
   */
  ScheduledExecutorService executor(String name);

  /**
   * Returns the pool of this name: any of its first {@code workers} unfinished tasks may go next.
   */
  ScheduledExecutorService pool(String name, int workers);

  /**
   * Starts a thread, which is switched at blocking yield points and at Interlock's locks. It must
   * have ended by the end of the run.
   *
   * @return completes when the thread ends; join it with {@link #await}
   */
  CompletionStage<Void> thread(String name, Action action);

  /** Returns the virtual clock, which starts at 2000-01-01T00:00Z. */
  Clock clock();

  /** Returns the virtual time since the start of the run, in place of {@link System#nanoTime}. */
  long nanoTime();

  /**
   * Runs tasks, threads and timers until nothing can run. Only the body may call this. With a
   * periodic timer that nothing cancels, the run never goes quiet: use {@link #sleep} or
   * {@link #await}.
   */
  void drain();

  /** Lets everything else run for some virtual time. */
  void sleep(Duration duration);

  /**
   * Lets everything else run until {@code stage} completes, and returns its value. If it never can,
   * the schedule fails.
   *
   * @throws java.util.concurrent.CompletionException as {@link CompletableFuture#join} does
   */
  <T extends @Nullable Object> T await(CompletionStage<T> stage);

  /**
   * As {@link #await(CompletionStage)}, for a run that has periodic timers.
   *
   * @throws AssertionError if it takes longer than {@code limit} of virtual time
   */
  <T extends @Nullable Object> T await(CompletionStage<T> stage, Duration limit);

  /** Fails the schedule unless {@code stage} has succeeded by the end of the run. */
  void expect(String what, CompletionStage<?> stage);
}
