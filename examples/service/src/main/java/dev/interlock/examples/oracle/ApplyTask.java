package dev.interlock.examples.oracle;

import dev.interlock.point.Notify;
import dev.interlock.point.YieldPoint;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step at each tick until it is shut down. Each start makes a new task, so that a permit
 * left by one stop cannot end the next run.
 */
final class ApplyTask {
  private static final YieldPoint BETWEEN_ITERATIONS =
      YieldPoint.of("standalone_host::apply_task::between_iterations");
  private static final long TICK_MILLIS = 2;

  final Notify shutdown = new Notify();
  final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
  final Future<?> ticker;

  private final Notify ticks = new Notify();
  private final ScheduledExecutorService loop;
  private final Runnable step;

  ApplyTask(ScheduledExecutorService loop, Runnable step) {
    this.loop = loop;
    this.step = step;
    this.ticker = loop.scheduleWithFixedDelay(
        ticks::notifyOne, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  void awaitTickOrShutdown() {
    CompletableFuture<@Nullable Void> stopping = shutdown.notified();
    CompletableFuture<@Nullable Void> tick = ticks.notified();
    Future<?> unused =
        CompletableFuture.anyOf(stopping, tick).thenRunAsync(() -> turn(stopping), loop);
  }

  private void turn(Future<?> stopping) {
    // The wait that lost must leave the queue, or it would swallow the signal meant for a later
    // one.
    if (stopping.cancel(false)) {
      step.run();
      BETWEEN_ITERATIONS.pass(loop, this::awaitTickOrShutdown);
    } else {
      ended.complete(null);
    }
  }
}
