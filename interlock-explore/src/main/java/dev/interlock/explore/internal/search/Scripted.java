package dev.interlock.explore.internal.search;

import dev.interlock.explore.internal.run.Chooser;
import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Fault;
import dev.interlock.explore.internal.run.Task;
import dev.interlock.explore.internal.run.Trace;
import dev.interlock.internal.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs lanes, each for as long as it can, and actions in between. Yield points are left to gates. A
 * lane that cannot run is passed over, since a fix may well forbid the order.
 */
public class Scripted implements Chooser {
  private final List<Move> moves;
  private @Nullable Trace trace;
  private int index;

  /** One line of a script. */
  public sealed interface Move {}

  /** Runs an executor or thread for as long as it can. */
  public record RunLane(String name) implements Move {}

  /** Does something, such as to release a gate. */
  public record Act(Runnable action) implements Move {}

  /** Lets time pass or the body go on, until something can run again. */
  public record Wait() implements Move {}

  /** Creates a chooser for one run. */
  public Scripted(List<Move> moves) {
    this.moves = moves;
  }

  @Override
  public void begin(Trace run) {
    trace = run;
  }

  @Override
  public boolean intervene(List<Task> candidates) {
    if (candidates.isEmpty() && Objects.requireNonNull(trace).steps().isEmpty()) {
      return false;
    }
    for (; index < moves.size(); index++) {
      Move move = moves.get(index);
      if (move instanceof Act act) {
        index++;
        act.action().run();
        return true;
      }
      if (move instanceof Wait ? candidates.isEmpty() : onCurrentLane(candidates) >= 0) {
        break;
      }
    }
    return false;
  }

  @Override
  public int chooseTask(List<Task> candidates, boolean firstContinues) {

    return Math.max(0, onCurrentLane(candidates));
  }

  @Override
  public boolean chooseFault(Fault fault) {
    return false;
  }

  @Override
  public boolean parksTasks() {
    return false;
  }

  @Override
  public void end() {
    Trace run = Objects.requireNonNull(trace);
    Set<String> ran = new HashSet<>();
    run.steps().forEach(step -> ran.add(step.actor().lane()));
    for (Move move : moves) {
      if (move instanceof RunLane lane && !ran.contains(lane.name)) {
        run.fail(new Failure(
            Failure.Kind.MISMATCH,
            "The script does not apply: nothing ran on " + Text.quoted(lane.name) + ". What ran: "
                + Text.nearest(lane.name, ran, 5).stream().map(Text::quoted).toList()));
      }
    }
  }

  private int onCurrentLane(List<Task> candidates) {
    return index < moves.size() && moves.get(index) instanceof RunLane lane
        ? Replay.find(candidates, actor -> actor.lane().equals(lane.name))
        : -1;
  }
}
