package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A piece of work: an executor's task, the rest of one after a yield point, or a whole thread. */
public final class Task {
  final Lane lane;
  final Runnable work;
  final @Nullable Location origin;
  private final Actor actor;

  /** The number of steps that the run had taken when this task last began to wait for a turn. */
  int waitingSince;

  /** The thread whose stack holds this task, once it has started. */
  @Nullable
  Carrier carrier;

  /** What a started task needs before it can go on; null if only its turn. */
  @Nullable
  BooleanSupplier ready;

  /** Where a started task has stopped. */
  @Nullable
  Mark stop;

  Task(Lane lane, Actor actor, Runnable work, @Nullable Location origin) {
    this.lane = lane;
    this.actor = actor;
    this.work = work;
    this.origin = origin;
  }

  /** Returns who runs this task. Within a run, equal actors are the same object. */
  public Actor actor() {
    return actor;
  }

  boolean canGoOn() {
    return ready == null || ready.getAsBoolean();
  }
}
