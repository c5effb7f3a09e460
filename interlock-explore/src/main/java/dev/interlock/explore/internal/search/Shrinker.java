package dev.interlock.explore.internal.search;

import dev.interlock.explore.internal.run.Actor;
import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Fault;
import dev.interlock.explore.internal.run.Runner;
import dev.interlock.explore.internal.run.Step;
import dev.interlock.explore.internal.run.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/*
 * Overview. A stretch is a run of steps on one lane. Each attempt drops a fault, drops the end of the plan, or joins a
 * stretch to the next of its lane, and is kept if it fails in the same way at a lower cost. What the search by fewest
 * pre-emptions finds can lose only its free switches here; what the random search finds can lose much more.
 */
/** Looks for a simpler schedule with the same failure. */
public final class Shrinker {
  private static final long BUDGET_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int MAX_TOTAL_STEPS = 500_000;

  private final Runner runner;
  private final Failure failure;
  private final long start = System.nanoTime();
  private Trace best;
  private long stepsRun;

  /** Prepares to shrink {@code failing}, whose failure is given. */
  public Shrinker(Runner runner, Trace failing, Failure failure) {
    this.runner = runner;
    this.best = failing;
    this.failure = failure;
  }

  /** Returns the simplest failing run that it finds. */
  public Trace shrink() {
    // An endless run of the default schedule has nothing to gain, and each attempt is costly.
    boolean improved = failure.kind() != Failure.Kind.NEVER_QUIET || best.deviatingSteps() > 0;
    while (improved) {
      improved = dropFault();
      for (int from = 0; from < best.chosenSteps().size() && hasBudget(); ) {
        if (simplifyStretchAt(from)) {
          improved = true;
        } else {
          from = endOfStretch(Plan.actorsOf(best), from);
        }
      }
    }
    return best;
  }

  private boolean dropFault() {
    for (Fault fault : best.faults()) {
      List<Fault> fewer = new ArrayList<>(best.faults());
      fewer.remove(fault);
      if (improves(new Plan(Plan.actorsOf(best), fewer))) {
        return true;
      }
    }
    return false;
  }

  private boolean simplifyStretchAt(int from) {
    List<Actor> actors = Plan.actorsOf(best);
    int end = endOfStretch(actors, from);
    int next = end;
    while (next < actors.size() && !onOneLane(actors.get(next), actors.get(from))) {
      next++;
    }
    int nextEnd = next == actors.size() ? next : endOfStretch(actors, next);
    return improves(actors.subList(0, from))
        || (next < nextEnd && improves(swapped(actors, end, next, nextEnd)))
        || (end < next && improves(swapped(actors, from, end, next)))
        || (next < nextEnd && improves(gathered(actors, from)));
  }

  private boolean improves(List<Actor> actors) {
    return improves(new Plan(actors, best.faults()));
  }

  private boolean improves(Plan plan) {
    if (!hasBudget()) {
      return false;
    }
    Trace attempt = runner.runOnce(plan, false);
    stepsRun += attempt.steps().size();
    boolean better = failure.isSameAs(attempt.failure()) && Cost.ORDER.compare(attempt, best) < 0;
    if (better) {
      best = attempt;
    }
    return better;
  }

  private boolean hasBudget() {
    return System.nanoTime() - start < BUDGET_NANOS && stepsRun < MAX_TOTAL_STEPS;
  }

  /** Returns the list with the part before {@code middle} and the part from it swapped. */
  private static List<Actor> swapped(List<Actor> actors, int from, int middle, int to) {
    List<Actor> result = new ArrayList<>(actors);
    Collections.rotate(result.subList(from, to), to - middle);
    return result;
  }

  /** Returns the list with all later steps of the lane at {@code from} moved up to it. */
  private static List<Actor> gathered(List<Actor> actors, int from) {
    List<Actor> result = new ArrayList<>(actors);
    Actor first = actors.get(from);
    result
        .subList(from, result.size())
        .sort(Comparator.comparing(actor -> !onOneLane(actor, first)));
    return result;
  }

  private static int endOfStretch(List<Actor> actors, int from) {
    int end = from + 1;
    while (end < actors.size() && onOneLane(actors.get(end), actors.get(from))) {
      end++;
    }
    return end;
  }

  private static boolean onOneLane(Actor one, Actor other) {
    return one.lane().equals(other.lane());
  }

  private static final class Cost {
    static final Comparator<Trace> ORDER = Comparator.<Trace>comparingInt(
            trace -> trace.faults().size() + trace.preemptions())
        .thenComparingInt(Cost::switches)
        .thenComparingInt(trace -> trace.steps().size());

    private static int switches(Trace trace) {
      List<Step> steps = trace.steps();
      int count = 0;
      for (int i = 1; i < steps.size(); i++) {
        count += onOneLane(steps.get(i - 1).actor(), steps.get(i).actor()) ? 0 : 1;
      }
      return count;
    }
  }
}
