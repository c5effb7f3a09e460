package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import dev.interlock.internal.Scheduler;
import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A lane as an executor, with the policies of a {@code ScheduledThreadPoolExecutor}. */
final class VirtualExecutor extends AbstractExecutorService implements ScheduledExecutorService {
  final Execution execution;
  final Lane lane;

  /** The scheduled tasks that are not done. */
  final Set<VirtualFuture<?>> timed = new LinkedHashSet<>();

  private boolean shutDown;

  VirtualExecutor(Execution execution, Lane lane) {
    this.execution = execution;
    this.lane = lane;
  }

  boolean belongsTo(Execution other) {
    return execution == other;
  }

  @Override
  public void execute(Runnable task) {
    if (accepts(task)) {
      execution.submit(lane, task, submitted(task));
    }
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return start(task, Executors.callable(task), unit.toNanos(delay), 0, false);
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    return start(task, task, unit.toNanos(delay), 0, false);
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long delay, long period, TimeUnit unit) {
    return start(task, Executors.callable(task), unit.toNanos(delay), positive(period, unit), true);
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long delay, long pause, TimeUnit unit) {
    return start(task, Executors.callable(task), unit.toNanos(delay), positive(pause, unit), false);
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    try {
      return invokeAny(tasks, Scheduler.FOREVER, TimeUnit.NANOSECONDS);
    } catch (TimeoutException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (tasks.isEmpty()) {
      throw new IllegalArgumentException("There is no task to invoke");
    }
    List<VirtualFuture<T>> futures = startAll(tasks);
    try {
      if (!await(
          () -> futures.stream().anyMatch(VirtualFuture::hasValue) || allDone(futures),
          "any task of " + this,
          unit.toNanos(timeout))) {
        throw new TimeoutException();
      }
      return futures.stream()
          .filter(VirtualFuture::hasValue)
          .findFirst()
          .orElse(futures.get(0))
          .get();
    } finally {
      futures.forEach(VirtualFuture::excuse);
      futures.forEach(future -> future.cancel(true));
    }
  }

  @Override
  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    return invokeAll(tasks, Scheduler.FOREVER, TimeUnit.NANOSECONDS);
  }

  @Override
  public <T> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    List<VirtualFuture<T>> futures = startAll(tasks);
    try {
      await(() -> allDone(futures), "tasks of " + this, unit.toNanos(timeout));
    } finally {
      futures.forEach(future -> future.cancel(true));
    }
    return new ArrayList<>(futures);
  }

  @Override
  public void shutdown() {
    if (isInside()) {
      shutDown = true;
      List.copyOf(timed).stream()
          .filter(VirtualFuture::isPeriodic)
          .forEach(future -> future.cancel(false));
    }
  }

  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> dropped = new ArrayList<>();
    if (isInside()) {
      shutDown = true;
      lane.queue.forEach(task -> dropped.add(task.work));
      lane.queue.clear();
      for (VirtualFuture<?> future : List.copyOf(timed)) {
        if (future.getDelay(TimeUnit.NANOSECONDS) > 0) {
          dropped.add(future);
        }
        future.cancel(false);
      }
      lane.stopped.forEach(task -> Objects.requireNonNull(task.carrier).interrupt());
    }
    return dropped;
  }

  @Override
  public boolean isShutdown() {
    return shutDown;
  }

  @Override
  public boolean isTerminated() {
    Task running = execution.running;
    return shutDown
        && lane.isIdle()
        && timed.isEmpty()
        && (running == null || running.lane != lane);
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return await(this::isTerminated, "the end of " + this, unit.toNanos(timeout));
  }

  @Override
  public String toString() {
    return Text.quoted(lane.name);
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    return new VirtualFuture<>(this, task, task, 0, false);
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    return new VirtualFuture<>(this, task, Executors.callable(task, result), 0, false);
  }

  /** Lets the others run until {@code ready} holds, as an interruptible method would. */
  boolean await(BooleanSupplier ready, String what, long nanos) throws InterruptedException {
    if (!isInside()) {
      execution.abortIfOver();
      throw new IllegalStateException("Only the run's own threads can wait for " + what);
    }
    Thread me = Thread.currentThread();
    execution.await(() -> ready.getAsBoolean() || me.isInterrupted(), () -> what, nanos);
    if (!ready.getAsBoolean() && Thread.interrupted()) {
      throw new InterruptedException();
    }
    return ready.getAsBoolean();
  }

  private <T> List<VirtualFuture<T>> startAll(Collection<? extends Callable<T>> tasks) {
    List<VirtualFuture<T>> futures = new ArrayList<>();
    for (Callable<T> task : tasks) {
      futures.add(start(task, task, 0, 0, false));
    }
    return futures;
  }

  private <V extends @Nullable Object> VirtualFuture<V> start(
      Object task, Callable<V> work, long delay, long period, boolean fixedRate) {
    VirtualFuture<V> future = new VirtualFuture<>(this, task, work, period, fixedRate);
    if (accepts(task)) {
      timed.add(future);
      future.start(delay, submitted(task));
    }
    return future;
  }

  private boolean accepts(Object task) {
    Objects.requireNonNull(task, "task");
    if (!isInside()) {
      if (execution.runner.isClosed() && Carrier.current() == null) {
        throw new RejectedExecutionException("The exploration that made " + this + " has ended");
      }
      return false;
    }
    if (shutDown) {
      throw new RejectedExecutionException(this + " is shut down");
    }
    return true;
  }

  private boolean isInside() {
    return execution.runner.admits(execution, this);
  }

  private @Nullable Location submitted(Object task) {
    return execution.trace.event("submits a task to", lane.name, task.getClass().hashCode());
  }

  private static boolean allDone(List<? extends Future<?>> futures) {
    return futures.stream().allMatch(Future::isDone);
  }

  private static long positive(long period, TimeUnit unit) {
    if (period <= 0) {
      throw new IllegalArgumentException("A period must be positive, not " + period);
    }
    return unit.toNanos(period);
  }
}
