package dev.interlock.explore.internal.search;

import dev.interlock.explore.internal.run.Actor;
import dev.interlock.explore.internal.run.Chooser;
import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Fault;
import dev.interlock.explore.internal.run.Step;
import dev.interlock.explore.internal.run.Task;
import dev.interlock.explore.internal.run.Trace;
import dev.interlock.explore.internal.search.Token.Turn;
import dev.interlock.internal.Text;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Code that was added since the token was made is worked around: a task parked at a point that the token does
 * not know resumes at once, as if the point were not there, and a lane that it does not know runs only when the turn's
 * own actor cannot. Whatever else stops a turn from being played out is a mismatch, and never a pass.
 */
/** Follows a {@link Token}. */
public final class Replay implements Chooser {
  private final Token token;
  private final Set<String> points;
  private final Set<String> lanes;
  private final Set<Fault> faults;
  private @Nullable Trace trace;
  private int index;
  private int stepsSeen;
  private Progress progress = new Progress();

  /** How far the current turn has got. */
  private static final class Progress {
    boolean started;
    boolean lastWasOwn;
    int times;
    int steps;
  }

  /** Creates a replay, for one run. */
  public Replay(Token token) {
    this.token = token;
    this.points = token.points();
    this.faults = Set.copyOf(token.faults());
    this.lanes =
        token.turns().stream().map(turn -> turn.actor().lane()).collect(Collectors.toSet());
  }

  @Override
  public void begin(Trace run) {
    trace = run;
    index = 0;
    stepsSeen = 0;
    progress = new Progress();
  }

  @Override
  public int chooseTask(List<Task> candidates, boolean firstContinues) {
    countLastStep();
    for (; index < token.turns().size(); nextTurn()) {
      Turn turn = token.turns().get(index);
      int newPoint =
          find(candidates, actor -> actor.point() != null && !points.contains(actor.point()));
      int own = find(candidates, turn.actor()::equals);
      if (isPlayed(turn) && !(turn.isOpen() && (own >= 0 || newPoint >= 0))) {
        continue;
      }
      progress.lastWasOwn = newPoint < 0 && own >= 0;
      int choice = newPoint >= 0
          ? newPoint
          : own >= 0
              ? own
              : find(candidates, actor -> !actor.isClock() && !lanes.contains(actor.lane()));
      if (choice < 0) {
        mismatch(
            turn,
            "what can run is " + candidates.stream().map(Task::actor).limit(5).toList());
        return 0;
      }
      return choice;
    }
    return 0;
  }

  @Override
  public boolean chooseFault(Fault fault) {
    return faults.contains(fault);
  }

  @Override
  public void end() {
    countLastStep();
    for (; index < token.turns().size(); nextTurn()) {
      if (!isPlayed(token.turns().get(index))) {
        mismatch(token.turns().get(index), "the run ends first");
        return;
      }
    }
    for (Fault fault : token.faults()) {
      if (!trace().faults().contains(fault)) {
        mismatch(
            "it injects a fault at hit " + fault.hit() + " of " + Text.quoted(fault.failpoint())
                + ", which does not come or is not allowed by faults and failpoint");
      }
    }
  }

  private void countLastStep() {
    List<Step> steps = trace().chosenSteps();
    if (stepsSeen == steps.size() || index == token.turns().size()) {
      return;
    }
    stepsSeen = steps.size();
    Turn turn = token.turns().get(index);
    progress.started |= progress.lastWasOwn;
    if (progress.times < turn.times()) {
      progress.times += Objects.equals(turn.until(), steps.get(stepsSeen - 1).reached()) ? 1 : 0;
    } else if (progress.lastWasOwn) {
      progress.steps++;
    }
  }

  private boolean isPlayed(Turn turn) {
    return progress.started && progress.times >= turn.times() && progress.steps >= turn.steps();
  }

  private void nextTurn() {
    index++;
    progress = new Progress();
  }

  /** Returns the index of the first candidate whose actor is wanted, or -1. */
  static int find(List<Task> candidates, Predicate<Actor> wanted) {
    for (int i = 0; i < candidates.size(); i++) {
      if (wanted.test(candidates.get(i).actor())) {
        return i;
      }
    }
    return -1;
  }

  private void mismatch(Turn turn, String fact) {
    Actor actor = turn.actor();
    String until = turn.until() == null ? "" : " until it reaches " + Text.quoted(turn.until());
    mismatch("its turn " + (index + 1) + " of " + token.turns().size() + " runs " + actor + until
        + ", but " + fact);
  }

  private void mismatch(String how) {
    trace()
        .fail(new Failure(
            Failure.Kind.MISMATCH,
            "The replay token no longer applies: " + Text.printable(how)
                + ". The code has changed; explore again without the token."));
  }

  private Trace trace() {
    return Objects.requireNonNull(trace);
  }
}
