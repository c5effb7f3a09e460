package dev.interlock.examples.faults.inverted;

import dev.interlock.examples.oracle.Host;
import dev.interlock.examples.oracle.Log;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Checks only once woken, so a read or a write that was applied early waits for ever. */
public final class WaitsBeforeChecking extends Host {
  public WaitsBeforeChecking(Log log, ScheduledExecutorService loop) {
    super(log, loop);
  }

  @Override
  protected CompletionStage<@Nullable Void> waitUntil(BooleanSupplier condition) {
    return progress.notified().thenComposeAsync(unused -> super.waitUntil(condition), loop);
  }
}
