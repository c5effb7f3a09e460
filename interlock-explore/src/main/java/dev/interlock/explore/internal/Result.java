package dev.interlock.explore.internal;

import dev.interlock.explore.Exploration;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.Switch;
import java.util.List;

/**
 * An exploration that passed.
 *
 * @param notes sentences, without their full stops
 */
record Result(long schedules, boolean exhaustive, boolean pointsOn, List<String> notes)
    implements Exploration {
  @Override
  public String toString() {
    StringBuilder out = new StringBuilder(Text.count(schedules, "schedule"))
        .append(exhaustive ? " passed: exhaustive." : " passed: not exhaustive.");
    notes.forEach(note -> out.append(' ').append(note).append('.'));
    if (!pointsOn) {
      out.append(" Points are off (no -D" + Switch.PROPERTY
          + "=true), so yield points were not explored.");
    }
    return out.toString();
  }
}
