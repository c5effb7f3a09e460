package dev.interlock.examples.oracle;

import dev.interlock.examples.oracle.Log.Position;
import dev.interlock.point.Notify;
import dev.interlock.point.YieldPoint;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies the log to the high-water mark, which no timestamp ever exceeds. A call appends an entry
 * and waits until it is applied; while the host is stopped, it waits for the next start.
 */
public class Host {
  private static final YieldPoint READ_APPENDED =
      YieldPoint.of("standalone_host::current_high_water::after_append_before_await");
  private static final YieldPoint ADVANCE_APPENDED =
      YieldPoint.of("standalone_host::submit_advance::after_append_before_await");

  /** Broadcasts when new entries have been applied, and is silent while the log is idle. */
  protected final Notify progress = new Notify();

  protected final ScheduledExecutorService loop;
  private final Log log;
  private volatile Position applied = Position.START;
  private volatile @Nullable ApplyTask task;

  public Host(Log log, ScheduledExecutorService loop) {
    this.log = log;
    this.loop = loop;
  }

  /** Starts to apply the log. The host's owner calls this and {@link #stop}, one at a time. */
  public void start() {
    if (task != null) {
      throw new IllegalStateException("The host is running already");
    }
    ApplyTask started = new ApplyTask(loop, this::applyDecided);
    task = started;
    started.awaitTickOrShutdown();
  }

  /** Signals the apply task, if one is running. The stage completes when it has ended. */
  public CompletionStage<@Nullable Void> stop() {
    ApplyTask running = task;
    if (running == null) {
      return CompletableFuture.completedFuture(null);
    }
    task = null;
    running.ticker.cancel(false);
    signalShutdown(running.shutdown);
    return running.ended;
  }

  /** Reads the mark, as of some moment after this call. */
  public CompletionStage<Long> currentHighWater() {
    return READ_APPENDED
        .after(log.appendBarrier(), loop)
        .thenCompose(barrier -> waitUntil(() -> applied.index() >= barrier))
        .thenApply(unused -> applied.highWater());
  }

  /** Durably raises the mark to at least the given value, and gives the mark. */
  public CompletionStage<Long> submitAdvance(long atLeast) {
    // With a barrier of its own, this call cannot be satisfied by another caller's advance.
    return ADVANCE_APPENDED
        .after(log.append(atLeast).thenCompose(index -> log.appendBarrier()), loop)
        .thenCompose(barrier ->
            waitUntil(() -> applied.index() >= barrier && applied.highWater() >= atLeast))
        .thenApply(unused -> applied.highWater());
  }

  /** Returns how many calls are waiting for more entries to be applied. */
  public int waitingCalls() {
    return progress.waiters();
  }

  /** Leaves a permit, since a task that is busy applying is not waiting to be told. */
  protected void signalShutdown(Notify shutdown) {
    shutdown.notifyOne();
  }

  /** Registers, then checks, and only then waits: the last broadcast may be over already. */
  protected CompletionStage<@Nullable Void> waitUntil(BooleanSupplier condition) {
    CompletableFuture<@Nullable Void> woken = progress.notified();
    if (condition.getAsBoolean()) {
      woken.cancel(false);
      return CompletableFuture.completedFuture(null);
    }
    return woken.thenComposeAsync(unused -> waitUntil(condition), loop);
  }

  private void applyDecided() {
    Position decided = log.decided();
    if (decided.index() > applied.index()) {
      applied = decided;
      progress.notifyWaiters();
    }
  }
}
