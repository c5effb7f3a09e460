package dev.interlock.explore.internal.run;

import dev.interlock.internal.Registration;
import dev.interlock.internal.Scheduler;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.point.Action;
import dev.interlock.internal.point.Interceptor;
import dev.interlock.internal.point.Switch;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Leads the locks and points that a crew's threads reach to the crew's current run. */
final class Hooks implements Scheduler, Interceptor {
  private final Crew crew;

  Hooks(Crew crew) {
    this.crew = crew;
  }

  Registration attachToLocks() {
    return LockInspector.schedule(this);
  }

  Registration attachToPoints() {
    return Switch.ON ? Interceptor.install(this) : () -> {};
  }

  @Override
  public void offerSwitch(String step) {
    crew.execution().offerSwitch(step);
  }

  @Override
  public boolean await(BooleanSupplier ready, Supplier<String> what, long nanos) {
    return crew.execution().await(ready, what, nanos);
  }

  @Override
  public boolean suspend(String point, Executor executor, Runnable resume) {
    return isOnCrew() && crew.execution().points.park(point, executor, resume);
  }

  @Override
  public void block(String point) {
    if (isOnCrew()) {
      crew.execution().points.block(point);
    }
  }

  @Override
  public @Nullable Action hit(String failpoint, boolean canReturn) {
    return isOnCrew() ? crew.execution().points.fault(failpoint, canReturn) : null;
  }

  private boolean isOnCrew() {
    Carrier caller = Carrier.current();
    return caller != null && caller.crew == crew;
  }
}
