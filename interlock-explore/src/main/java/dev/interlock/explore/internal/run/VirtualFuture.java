package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import dev.interlock.internal.Scheduler;
import dev.interlock.internal.Text;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A task of a {@link VirtualExecutor} with a result. To wait for it is to let the others run. */
final class VirtualFuture<V extends @Nullable Object> extends FutureTask<V>
    implements RunnableScheduledFuture<V> {
  /** What the user submitted, which {@link Reach} cannot see inside the JDK's wrappers. */
  final Object task;

  private final Execution execution;
  private final VirtualExecutor executor;
  private final long period;
  private final boolean fixedRate;
  private long due;
  private @Nullable Location site;
  private VirtualTime.@Nullable Timer timer;
  private @Nullable Throwable unseen;
  private boolean threw;

  /** Creates a task, which repeats if {@code period} is positive. */
  VirtualFuture(
      VirtualExecutor executor, Object task, Callable<V> work, long period, boolean fixedRate) {
    super(work);
    this.task = task;
    this.execution = executor.execution;
    this.executor = executor;
    this.period = period;
    this.fixedRate = fixedRate;
    this.due = execution.time.now();
  }

  void start(long delay, @Nullable Location origin) {
    site = origin;
    setFor(VirtualTime.plus(execution.time.now(), delay));
  }

  @Override
  public void run() {
    if (!isPeriodic()) {
      super.run();
    } else if (runAndReset() && !execution.isOver()) {
      setFor(VirtualTime.plus(fixedRate ? due : execution.time.now(), period));
    }
  }

  @Override
  public boolean isPeriodic() {
    return period > 0;
  }

  @Override
  public long getDelay(TimeUnit unit) {
    return unit.convert(due - execution.time.now(), TimeUnit.NANOSECONDS);
  }

  @Override
  public int compareTo(Delayed other) {
    return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
  }

  @Override
  public V get() throws InterruptedException, ExecutionException {
    awaitDone(Scheduler.FOREVER);
    return super.get();
  }

  @Override
  public V get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!awaitDone(unit.toNanos(timeout))) {
      throw new TimeoutException();
    }
    return super.get();
  }

  /** Fails the run if the task threw and nobody has asked for its result. */
  void reportIfUnseen() {
    if (unseen != null) {
      execution.fail(Failure.thrown(
          "Nobody looks at the future of a task of " + Text.quoted(executor.lane.name)
              + ", which throws",
          unseen));
    }
  }

  boolean hasValue() {
    return isDone() && !isCancelled() && !threw;
  }

  void excuse() {
    unseen = null;
  }

  @Override
  protected void setException(Throwable thrown) {
    if (!execution.isOver() && !isCancelled()) {
      unseen = thrown;
      execution.obligations.failed(this);
    }
    threw = true;
    super.setException(thrown);
  }

  @Override
  protected void done() {
    if (execution.runner.admits(execution, "The cancellation of a task")) {
      executor.timed.remove(this);
      if (timer != null) {
        execution.time.cancel(timer);
      }
    }
  }

  private void setFor(long time) {
    due = time;
    if (time <= execution.time.now()) {
      enqueue();
    } else {
      timer = execution.time.set(time, isPeriodic(), executor.lane.name, site, this::enqueue);
    }
  }

  private void enqueue() {
    execution.submit(executor.lane, this, site);
  }

  private boolean awaitDone(long nanos) throws InterruptedException {
    boolean done = isDone()
        || executor.await(this::isDone, "a task of " + Text.quoted(executor.lane.name), nanos);
    if (done) {
      excuse();
    }
    return done;
  }
}
