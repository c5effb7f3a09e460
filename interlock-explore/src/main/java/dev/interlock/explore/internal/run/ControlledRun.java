package dev.interlock.explore.internal.run;

import dev.interlock.explore.Run;
import dev.interlock.finding.Location;
import dev.interlock.internal.Scheduler;
import dev.interlock.internal.Text;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** What a scenario sees of its {@link Execution}. */
final class ControlledRun implements Run {
  private final Execution execution;
  private int threads;

  ControlledRun(Execution execution) {
    this.execution = execution;
  }

  @Override
  public ScheduledExecutorService executor(String name) {
    return pool(name, 1);
  }

  @Override
  public ScheduledExecutorService pool(String name, int workers) {
    enter("pool");
    if (workers < 1) {
      throw new IllegalArgumentException(
          "The pool " + Text.quoted(name) + " needs at least one worker, not " + workers);
    }
    Lane known = execution.agenda.lane(name);
    if (known != null && known.executor != null && known.workers == workers) {
      return known.executor;
    }
    Lane lane = addLane(name, workers, Lane.NOT_A_THREAD);
    lane.executor = new VirtualExecutor(execution, lane);
    return lane.executor;
  }

  @Override
  public CompletionStage<Void> thread(String name, Action action) {
    enter("thread");
    Objects.requireNonNull(action, "action");
    Lane lane = addLane(name, 1, threads++);
    CompletableFuture<Void> ended = new CompletableFuture<>();
    Runnable work = () -> {
      try {
        action.run();
        ended.complete(null);
      } catch (Exception thrown) {
        execution.lost(thrown);
      }
    };
    execution.submit(lane, work, execution.trace.event("starts", name, 0));
    return ended;
  }

  @Override
  public Clock clock() {
    return execution.time.clock();
  }

  @Override
  public long nanoTime() {
    return execution.time.now();
  }

  @Override
  public void drain() {
    enter("drain");
    if (execution.running != null) {
      throw new IllegalStateException(
          "Only the test's body can drain the run; a task or thread can sleep or await");
    }
    execution.awaitInBody(
        execution.time.timers()::isEmpty, Obligations.GOING_QUIET, Scheduler.FOREVER);
  }

  @Override
  public void sleep(Duration duration) {
    enter("sleep");
    long nanos = Math.min(Times.nanos(duration, "A sleep"), Scheduler.FOREVER - 1);
    execution.await(() -> false, () -> Times.text(duration) + " to pass", nanos);
  }

  @Override
  public <T extends @Nullable Object> T await(CompletionStage<T> stage) {
    enter("await");
    CompletableFuture<T> result = follow(stage);
    execution.await(result::isDone, () -> "a future", Scheduler.FOREVER);
    return result.join();
  }

  @Override
  public <T extends @Nullable Object> T await(CompletionStage<T> stage, Duration limit) {
    enter("await");
    long nanos = Times.nanos(limit, "A time limit");
    CompletableFuture<T> result = follow(stage);
    if (!execution.await(result::isDone, () -> "a future", nanos)) {
      throw new AssertionError("the future is not complete after " + Times.text(limit)
          + " of virtual time" + Obligations.list(execution.obligations.waitsOfOthers()));
    }
    return result.join();
  }

  @Override
  public void expect(String what, CompletionStage<?> stage) {
    enter("expect");
    Location site = execution.trace.event("expects", what, 0);
    CompletableFuture<?> result = follow(stage).whenComplete((value, thrown) -> {
      if (thrown != null && isInside("The completion of a future")) {
        execution.fail(Failure.thrown(Text.quoted(what) + " fails with", thrown));
      }
    });
    execution.obligations.expect(new Mark(Mark.Kind.WAIT, Text.quoted(what), site), result::isDone);
  }

  private <T extends @Nullable Object> CompletableFuture<T> follow(CompletionStage<T> stage) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Object unused = stage.whenComplete((value, thrown) -> {
      if (!isInside("The completion of a future")) {
        return;
      }
      if (thrown == null) {
        result.complete(value);
      } else {
        result.completeExceptionally(thrown);
      }
    });
    return result;
  }

  private boolean isInside(String what) {
    return execution.runner.admits(execution, what);
  }

  private void enter(String method) {
    if (!isInside("A call of Run")) {
      execution.abortIfOver();
      throw new IllegalStateException("Run." + method + " is for the run's own threads");
    }
  }

  private Lane addLane(String name, int workers, int threadIndex) {
    if (name.isEmpty() || name.startsWith("(")) {
      throw new IllegalArgumentException(
          "A name must not be empty or start with \"(\", but is " + Text.quoted(name));
    }
    if (execution.agenda.lane(name) != null) {
      throw new IllegalArgumentException(
          "The run already has a different executor or thread named " + Text.quoted(name));
    }
    Trace trace = execution.trace;
    if (execution.agenda.lanes.isEmpty() && trace.wantsDetail()) {
      trace.scenarioMethod = UserCode.scenarioMethod();
    }
    trace.event("creates", name, workers);
    Lane lane = new Lane(name, workers, threadIndex);
    execution.agenda.lanes.add(lane);
    return lane;
  }
}
