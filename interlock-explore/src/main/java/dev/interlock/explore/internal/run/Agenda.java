package dev.interlock.explore.internal.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/*
 * Overview. The default candidate, at index zero, is the one that carries on the work of the last step; to choose
 * another is a pre-emption. A task that polls until another has run would keep the default forever, which no real
 * scheduler allows. So after a tenth of the step limit has gone on choices, the tasks take turns, oldest first, and
 * from half of it time passes too. Only a run that outlasts such fair treatment is said never to go quiet.
 */
/** Lists what can run, has the chooser pick, and records the step. */
final class Agenda {

  private static final int CHOICE_SHARE = 10;
  private static final int STEPS_PER_FORCED_TIMER = 100;

  final List<Lane> lanes = new ArrayList<>();
  private final List<Task> candidates = new ArrayList<>();
  private final Rules rules;
  private final Chooser chooser;
  private final Trace trace;
  private final VirtualTime time;
  private Shard shard;
  private @Nullable Lane clock;
  private @Nullable Task last;
  private @Nullable Task parkedByLast;
  private int choicesLeft;
  private long quietAt;

  Agenda(Rules rules, Shard shard, Chooser chooser, Trace trace, VirtualTime time) {
    this.rules = rules;
    this.shard = shard;
    this.chooser = chooser;
    this.trace = trace;
    this.time = time;
    this.choicesLeft = Math.max(1, rules.maxSteps() / CHOICE_SHARE);
  }

  /**
   * Takes the task of the next step from its lane, or returns null if nothing can run now.
   *
   * @param horizon the time beyond which the clock must not move
   */
  @Nullable
  Task pick(long horizon) {
    do {
      collect();
    } while (chooser.intervene(candidates));
    if (candidates.isEmpty()) {
      last = null;
      return null;
    }
    if (last == null) {
      quietAt = time.now();
    }
    trace.steps().add(choicesLeft > 0 ? choose(horizon) : takeTurns(horizon));
    parkedByLast = null;
    return last;
  }

  /** Returns whether the chooser wants a fault, if this shard leaves it the choice. */
  boolean inject(Fault fault) {
    List<Boolean> options = new ArrayList<>(List.of(false, true));
    narrow(options);
    return options.size() == 1 ? options.get(0) : chooser.chooseFault(fault);
  }

  @Nullable
  Lane lane(String name) {
    for (int i = 0; i < lanes.size(); i++) {
      if (lanes.get(i).name.equals(name)) {
        return lanes.get(i);
      }
    }
    return null;
  }

  boolean canRun() {
    collect();
    return !candidates.isEmpty();
  }

  void parked(Task task) {
    if (parkedByLast == null) {
      parkedByLast = task;
    }
  }

  private void collect() {
    candidates.clear();
    for (int i = 0; i < lanes.size(); i++) {
      lanes.get(i).addCandidates(candidates);
    }
  }

  private Step choose(long horizon) {
    if (rules.lagNanos() > 0
        && time.hasTimerBy(Math.min(horizon, VirtualTime.plus(quietAt, rules.lagNanos())))) {
      candidates.add(timePasses());
    }
    Task successor = moveSuccessorFirst();
    Task usual = candidates.get(0);
    int again = last == null ? -1 : indexOf(last.actor());
    Task lastAgain = again < 0 ? null : candidates.get(again);
    trace.mix(candidates.size());
    choicesLeft -= candidates.size() > 1 || time.hasTimerBy(horizon) ? 1 : 0;
    narrow(candidates);
    Task task = candidates.get(chooser.chooseTask(candidates, candidates.get(0) == successor));
    boolean cutsIn = lastAgain != null && task != lastAgain;
    Step step = take(task);
    step.preempts = task.lane == clock || (successor != null && task != successor);
    step.deviates = task != usual;
    step.cutsIn = cutsIn;
    trace.chosenSteps++;
    return step;
  }

  private Step takeTurns(long horizon) {
    int steps = trace.steps().size();
    trace.cut |= candidates.size() > 1;
    if (steps > rules.maxSteps() / 2
        && steps % STEPS_PER_FORCED_TIMER == 0
        && time.hasTimerBy(horizon)) {
      return take(timePasses());
    }
    Task oldest = candidates.get(0);
    for (Task task : candidates) {
      oldest = task.waitingSince < oldest.waitingSince ? task : oldest;
    }
    return take(oldest);
  }

  private Step take(Task task) {
    Step step = new Step(task, time.now());
    step.afterQuiet = last == null && !trace.steps().isEmpty();
    task.lane.take(task);
    last = task;
    return step;
  }

  private void narrow(List<?> options) {
    shard = shard.narrow(options);
    trace.inShard = shard.index() == 0;
  }

  private Task timePasses() {
    if (clock == null) {
      clock = new Lane(Actor.CLOCK, 1, Lane.NOT_A_THREAD);
    }
    return new Task(clock, clock.actor, time::fireNext, null);
  }

  private @Nullable Task moveSuccessorFirst() {
    if (last == null) {
      return null;
    }
    int index = candidates.indexOf(last);
    if (index < 0 && parkedByLast != null) {
      index = candidates.indexOf(parkedByLast);
    }
    if (index < 0 && last.lane != clock) {
      index = indexOf(last.lane.actor);
    }
    if (index > 0) {
      candidates.add(0, candidates.remove(index));
    }
    return index < 0 ? null : candidates.get(0);
  }

  @SuppressWarnings("ReferenceEquality") // Within a run, equal actors are one object.
  private int indexOf(Actor actor) {
    for (int i = 0; i < candidates.size(); i++) {
      if (candidates.get(i).actor() == actor) {
        return i;
      }
    }
    return -1;
  }
}
