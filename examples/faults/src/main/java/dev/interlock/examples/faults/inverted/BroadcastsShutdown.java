package dev.interlock.examples.faults.inverted;

import dev.interlock.examples.oracle.Host;
import dev.interlock.examples.oracle.Log;
import dev.interlock.point.Notify;
import java.util.concurrent.ScheduledExecutorService;

/** Tells only those who are waiting, so an apply task that is busy never hears of the stop. */
public final class BroadcastsShutdown extends Host {
  public BroadcastsShutdown(Log log, ScheduledExecutorService loop) {
    super(log, loop);
  }

  @Override
  protected void signalShutdown(Notify shutdown) {
    shutdown.notifyWaiters();
  }
}
