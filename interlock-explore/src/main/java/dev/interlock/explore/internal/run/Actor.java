package dev.interlock.explore.internal.run;

import dev.interlock.internal.Text;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Names who takes a step, in a way that holds from one run to the next.
 *
 * @param lane the executor or thread
 * @param point the yield point, for the rest of a task that was parked there
 * @param ordinal counts from one among a pool's tasks, or among the lane's passes of the point
 */
public record Actor(String lane, @Nullable String point, int ordinal) {
  static final String CLOCK = "(clock)";

  /** Returns whether this actor's step is to let time pass although tasks are waiting to run. */
  public boolean isClock() {
    return lane.equals(CLOCK);
  }
  // A record's own equals and hashCode take tens of milliseconds to link, on the way to each first
  // failure.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Actor actor
        && ordinal == actor.ordinal
        && lane.equals(actor.lane)
        && Objects.equals(point, actor.point);
  }

  @Override
  public int hashCode() {
    return (lane.hashCode() * 31 + Objects.hashCode(point)) * 31 + ordinal;
  }

  @Override
  public String toString() {
    return Text.quoted(lane)
        + (point == null ? "" : " from " + point)
        + (ordinal == 1 ? "" : " (number " + ordinal + ")");
  }
}
