package dev.interlock.examples.faults.inverted;

import dev.interlock.examples.oracle.Driver;
import dev.interlock.examples.oracle.Fence;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** Serves although its persist was refused, so time goes backwards after a change of leader. */
public final class IgnoresRefusedPersist extends Fence {
  public IgnoresRefusedPersist(Driver driver, ScheduledExecutorService loop) {
    super(driver, loop);
  }

  @Override
  protected CompletionStage<@Nullable Void> persist(long ceiling, long epoch) {
    return super.persist(ceiling, epoch).exceptionally(refusal -> null);
  }
}
