package dev.interlock.examples.faults.inverted;

import dev.interlock.examples.oracle.Driver;
import dev.interlock.examples.oracle.Fence;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** Serves from the loaded mark at once, so a crash or a new leader repeats its timestamps. */
public final class ServesBeforePersisting extends Fence {
  public ServesBeforePersisting(Driver driver, ScheduledExecutorService loop) {
    super(driver, loop);
  }

  @Override
  protected CompletionStage<@Nullable Void> persistThenServe(long epoch, long loaded) {
    serve(epoch, loaded);
    return super.persistThenServe(epoch, loaded);
  }
}
