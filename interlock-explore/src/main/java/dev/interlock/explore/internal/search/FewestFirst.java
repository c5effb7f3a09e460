package dev.interlock.explore.internal.search;

import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Fault;
import dev.interlock.explore.internal.run.Task;
import dev.interlock.explore.internal.run.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A schedule is the list of its forks: the choices at which it does not take the default. Running one shows
 * its children, which fork once more after its last fork. So every schedule has one parent and is run once. Its cost is
 * its pre-emptions and faults, and all schedules of one cost are run before any of the next.
 *
 * Children of the next cost wait in a queue. If that outgrows its limit it is dropped, and the next round finds them
 * again by walking down from the root, repeating cheaper schedules without counting them. That keeps memory flat.
 *
 * Each fork holds the signature of the run that showed it. A run that arrives there with another is not deterministic.
 */
/** Visits every schedule, those with the fewest pre-emptions first. */
public final class FewestFirst implements Search {
  private static final int USUAL_LIMIT = 1 << 18;
  private static final Fork ROOT = new Fork(null, -1, 0, 0, 0);

  private final int limit;
  private final List<Fork> path = new ArrayList<>();
  private final List<Fork> children = new ArrayList<>();
  private Deque<Fork> round = new ArrayDeque<>();
  private Deque<Fork> nextRound = new ArrayDeque<>();
  private boolean dropped;
  private int cost;

  private Fork schedule = ROOT;
  private @Nullable Trace trace;
  private int choices;

  /** At choice number {@code at}, take {@code option}. */
  private record Fork(@Nullable Fork parent, int at, int option, int cost, long signature) {}

  /** Creates a search that is at its first schedule. */
  public FewestFirst() {
    this(USUAL_LIMIT);
  }

  FewestFirst(int limit) {
    this.limit = limit;
  }

  /** Returns the cost below which every schedule has been run. */
  public int cost() {
    return cost;
  }

  /** Returns a lower bound on the schedules that are left. */
  public long waiting() {
    return dropped ? Long.MAX_VALUE : 1L + round.size() + nextRound.size();
  }

  @Override
  public void begin(Trace run) {
    trace = run;
    choices = 0;
    children.clear();
    path.clear();
    for (Fork fork = schedule; fork.parent != null; fork = fork.parent) {
      path.add(fork);
    }
  }

  @Override
  public int chooseTask(List<Task> candidates, boolean firstContinues) {
    int options = candidates.size();
    if (options == 1) {
      return 0;
    }
    // The clock comes last, and it pre-empts everything.
    int free =
        firstContinues ? 1 : candidates.get(options - 1).actor().isClock() ? options - 1 : options;
    return choose(options, free);
  }

  @Override
  public boolean chooseFault(Fault fault) {
    return choose(2, 1) == 1;
  }

  @Override
  public void end() {
    if (!path.isEmpty()) {
      diverged();
    }
  }

  @Override
  public boolean counts() {
    return schedule.cost == cost;
  }

  @Override
  public boolean advance() {
    for (int i = 0; i < children.size(); i++) {
      keep(children.get(i));
    }
    if (round.isEmpty()) {
      if (dropped) {
        nextRound.push(ROOT);
        dropped = false;
      }
      Deque<Fork> empty = round;
      round = nextRound;
      nextRound = empty;
      cost++;
    }
    schedule = round.isEmpty() ? ROOT : round.peek();
    return round.poll() != null;
  }

  private void keep(Fork child) {
    if (child.cost <= cost) {
      round.push(child);
    } else if (nextRound.size() == limit) {
      nextRound.clear();
      dropped = true;
    } else if (!dropped) {
      nextRound.add(child);
    }
  }

  /** Chooses among options, of which the first {@code free} cost nothing. */
  private int choose(int options, int free) {
    long signature = Objects.requireNonNull(trace).signature();
    int at = choices++;
    if (path.isEmpty()) {
      for (int option = 1; option < options; option++) {
        children.add(
            new Fork(schedule, at, option, schedule.cost + (option < free ? 0 : 1), signature));
      }
      return 0;
    }
    Fork fork = path.get(path.size() - 1);
    if (fork.at != at) {
      return 0;
    }
    path.remove(path.size() - 1);
    if (fork.signature != signature || fork.option >= options) {
      diverged();
      return 0;
    }
    return fork.option;
  }

  private void diverged() {
    Objects.requireNonNull(trace).fail(Failure.notDeterministic());
  }
}
