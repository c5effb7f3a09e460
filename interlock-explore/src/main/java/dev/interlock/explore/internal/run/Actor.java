package dev.interlock.explore.internal.run;

import dev.interlock.internal.Text;
import org.jspecify.annotations.Nullable;

/**
 * Names who takes a step, in a way that holds from one run to the next.
 *
 * @param lane the executor or thread
 * @param point the yield point, for the rest of a task that was parked there
 * @param ordinal counts from one among a pool's tasks, or among the lane's passes of the point
 */
public record Actor(String lane, @Nullable String point, int ordinal) {
  @Override
  public String toString() {
    return Text.quoted(lane)
        + (point == null ? "" : " from " + point)
        + (ordinal == 1 ? "" : " (number " + ordinal + ")");
  }
}
