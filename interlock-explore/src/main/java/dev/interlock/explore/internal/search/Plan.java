package dev.interlock.explore.internal.search;

import dev.interlock.explore.internal.run.Actor;
import dev.interlock.explore.internal.run.Chooser;
import dev.interlock.explore.internal.run.Fault;
import dev.interlock.explore.internal.run.Step;
import dev.interlock.explore.internal.run.Task;
import dev.interlock.explore.internal.run.Trace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Follows a list of actors as closely as it can: each step goes to the earliest that is able to
 * take it, or else to the default. The plan of a trace repeats that trace exactly.
 */
public final class Plan implements Chooser {
  private final List<Actor> actors;
  private final List<Fault> faults;
  /** For each actor, its places in the list that are still unused. */
  private final Map<Actor, Deque<Integer>> places = new HashMap<>();

  Plan(List<Actor> actors, List<Fault> faults) {
    this.actors = actors;
    this.faults = faults;
  }

  /** Returns the plan that repeats a run. */
  public static Plan of(Trace trace) {
    return new Plan(actorsOf(trace), trace.faults());
  }

  static List<Actor> actorsOf(Trace trace) {
    return trace.chosenSteps().stream().map(Step::actor).toList();
  }

  @Override
  public void begin(Trace trace) {
    places.clear();
    for (int i = 0; i < actors.size(); i++) {
      places.computeIfAbsent(actors.get(i), unused -> new ArrayDeque<>(1)).add(i);
    }
  }

  @Override
  public int chooseTask(List<Task> candidates, boolean firstContinues) {
    int choice = 0;
    Deque<Integer> earliest = null;
    for (int i = 0; i < candidates.size(); i++) {
      Deque<Integer> own = places.get(candidates.get(i).actor());
      if (own != null
          && !own.isEmpty()
          && (earliest == null || own.element() < earliest.element())) {
        choice = i;
        earliest = own;
      }
    }
    if (earliest != null) {
      earliest.remove();
    }
    return choice;
  }

  @Override
  public boolean chooseFault(Fault fault) {
    return faults.contains(fault);
  }
}
