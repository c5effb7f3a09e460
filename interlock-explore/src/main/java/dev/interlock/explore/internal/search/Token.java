package dev.interlock.explore.internal.search;

import dev.interlock.explore.internal.run.Actor;
import dev.interlock.explore.internal.run.Fault;
import dev.interlock.explore.internal.run.Pass;
import dev.interlock.explore.internal.run.Step;
import dev.interlock.explore.internal.run.Trace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A schedule in terms of names, so that it outlives edits that leave them alone. {@link TokenText}
 * has its written form.
 *
 * @param held the points at which tasks are parked, although no turn mentions them
 */
public record Token(List<Turn> turns, List<Fault> faults, Set<String> held) {
  /** How many turns are kept of those at the end, which a replay would take by default. */
  private static final int SPARE_TURNS = 8;

  /**
   * An actor runs until it has reached {@code until} so many {@code times}, and then takes so many
   * more {@code steps}. With neither, it runs for as long as it can.
   */
  public record Turn(Actor actor, @Nullable String until, int times, int steps) {
    boolean isOpen() {
      return until == null && steps == 0;
    }
  }

  /** Returns the token of a run. */
  public static Token of(Trace trace) {
    List<Step> steps = trace.chosenSteps();
    int deviating = trace.deviatingSteps();
    int spare = SPARE_TURNS;
    List<Turn> turns = new ArrayList<>();
    int from = 0;
    while (from < steps.size() && (from < deviating || spare-- > 0)) {
      int to = from + 1;
      while (to < steps.size() && steps.get(to).actor().equals(steps.get(from).actor())) {
        to++;
      }
      turns.add(turn(steps.subList(from, to), to < steps.size() && steps.get(to).cutsIn()));
      from = to;
    }
    Set<String> held = new LinkedHashSet<>();
    for (Pass pass : trace.passes()) {
      if (pass.resumer().point() != null && pass.stepsBefore() <= from) {
        held.add(pass.point());
      }
    }
    held.removeAll(mentioned(turns));
    return new Token(turns, trace.faults(), held);
  }

  /** Returns the points that the token knows of. */
  Set<String> points() {
    Set<String> points = mentioned(turns);
    points.addAll(held);
    return points;
  }

  private static Set<String> mentioned(List<Turn> turns) {
    Set<String> names = new LinkedHashSet<>();
    for (Turn turn : turns) {
      if (turn.until != null) {
        names.add(turn.until);
      }
      if (turn.actor.point() != null) {
        names.add(turn.actor.point());
      }
    }
    return names;
  }

  private static Turn turn(List<Step> steps, boolean cutShort) {
    Actor actor = steps.get(0).actor();
    if (!cutShort) {
      return new Turn(actor, null, 0, 0);
    }
    for (int i = steps.size() - 1; i >= 0; i--) {
      String name = steps.get(i).reached();
      if (name != null) {
        long times = steps.stream().filter(step -> name.equals(step.reached())).count();
        return new Turn(actor, name, (int) times, steps.size() - 1 - i);
      }
    }
    return new Turn(actor, null, 0, steps.size());
  }
}
