package dev.interlock.explore.internal.run;

import dev.interlock.internal.Scheduler;
import dev.interlock.internal.point.Action;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Turns one run's yield points and failpoints into choices. */
final class Points {
  private static final Action RETURN = new Action(Action.Verb.RETURN, null, 0);
  private static final Action PANIC = new Action(Action.Verb.PANIC, null, 0);

  private final Execution execution;
  private final Map<String, Integer> hits = new HashMap<>();

  Points(Execution execution) {
    this.execution = execution;
  }

  /** Takes over the rest of a task at an asynchronous point, unless it returns false. */
  boolean park(String point, Executor executor, Runnable rest) {
    execution.abortIfOver();
    if (!execution.chooser.parksTasks()) {
      return holdIfTrapped(point, executor, rest);
    }
    Mark mark = execution.mark(Mark.Kind.PARK, point);
    Task running = execution.running;
    Task parked;
    if (executor instanceof VirtualExecutor own && own.belongsTo(execution)) {
      parked = own.lane.park(point, rest, mark.site());
    } else {
      // Only the wrapper knows where the task goes, so the step is to hand it over.
      Lane lane =
          running != null && running.lane.threadIndex == Lane.NOT_A_THREAD ? running.lane : relay();
      parked = lane.park(point, () -> executor.execute(rest), mark.site());
    }
    parked.waitingSince = execution.trace.steps().size();
    execution.agenda.parked(parked);
    notePass(point, parked.actor());
    return true;
  }

  /** Stops at a blocking point. */
  void block(String point) {
    execution.abortIfOver();
    Task running = execution.running;
    notePass(point, running == null ? Pass.BODY : running.actor());
    CompletableFuture<Void> trap = execution.chooser.trap(point);
    if (trap == null) {
      execution.offerSwitch(point);
    } else {
      execution.await(trap::isDone, () -> point, Scheduler.FOREVER);
    }
  }

  /** Returns the action to inject at a failpoint, if any. */
  @Nullable
  Action fault(String failpoint, boolean canReturn) {
    Rules rules = execution.runner.rules;
    if (rules.maxFaults() == 0 || execution.isOver()) {
      return null;
    }
    execution.runner.failpointsReached.add(failpoint);
    Action action = rules.failpoints().isEmpty()
        ? (canReturn ? RETURN : PANIC)
        : rules.failpoints().get(failpoint);
    if (action == null || execution.trace.faults().size() == rules.maxFaults()) {
      return null;
    }
    Fault fault = new Fault(failpoint, hits.merge(failpoint, 1, Integer::sum));
    execution.trace.event("hits", failpoint, 0);
    if (!execution.agenda.inject(fault)) {
      return null;
    }
    execution.trace.faults().add(fault);
    execution.mark(
        Mark.Kind.FAULT,
        action.verb().word() + (action.text() == null ? "" : "(" + action.text() + ")") + " at "
            + failpoint);
    return action;
  }

  private void notePass(String point, Actor resumer) {
    execution
        .trace
        .passes()
        .add(new Pass(point, resumer, execution.trace.steps().size()));
  }

  private boolean holdIfTrapped(String point, Executor executor, Runnable rest) {
    CompletableFuture<Void> trap = execution.chooser.trap(point);
    if (trap != null) {
      // Wrapped, as a real gate wraps it, so that no test is printed that would not fail.
      Object unused = trap.thenRun(() -> executor.execute(() -> rest.run()));
    }
    return trap != null;
  }

  private Lane relay() {
    String name = "(resume)";
    Lane relay = execution.agenda.lane(name);
    if (relay == null) {
      relay = new Lane(name, 1, Lane.NOT_A_THREAD);
      execution.agenda.lanes.add(relay);
    }
    return relay;
  }
}
