package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one actor did between two choices. */
public final class Step {
  private final Actor actor;
  private final @Nullable Location origin;
  private final boolean starts;
  private final boolean midway;
  private final long time;
  private List<Mark> marks = List.of();

  boolean preempts;
  boolean deviates;
  boolean cutsIn;
  boolean afterQuiet;

  Step(Task task, long time) {
    this.actor = task.actor();
    this.origin = task.origin;
    this.midway = task.carrier != null;
    this.starts = !midway && actor.point() == null;
    this.time = time;
  }

  /** Returns who took the step. */
  public Actor actor() {
    return actor;
  }

  /** Returns where the task was submitted or parked, if the run records sites. */
  public @Nullable Location origin() {
    return origin;
  }

  /** Returns whether the step begins a task or thread, and does not resume one. */
  public boolean starts() {
    return starts;
  }

  /** Returns the yield point at which the step's task was parked just before, if it was. */
  public @Nullable String resumesFrom() {
    return midway ? null : actor.point();
  }

  /** Returns the virtual time, in nanoseconds from the start of the run. */
  public long time() {
    return time;
  }

  /** Returns whether the work of the step before could have gone on in place of this one. */
  public boolean preempts() {
    return preempts;
  }

  /** Returns whether the very actor of the step before could have gone on in place of this one. */
  public boolean cutsIn() {
    return cutsIn;
  }

  /**
   * Returns whether nothing could run after the step before, until time passed or the body went on.
   */
  public boolean afterQuiet() {
    return afterQuiet;
  }

  /** Returns what happened, in order. */
  public List<Mark> marks() {
    return marks;
  }

  /** Returns the last point or lock that the step reached. */
  public @Nullable String reached() {
    for (int i = marks.size() - 1; i >= 0; i--) {
      Mark mark = marks.get(i);
      if (mark.kind() == Mark.Kind.PARK || mark.kind() == Mark.Kind.STOP) {
        return mark.name();
      }
    }
    return null;
  }

  void add(Mark mark) {
    if (marks.isEmpty()) {
      marks = new ArrayList<>(2);
    }
    marks.add(mark);
  }
}
