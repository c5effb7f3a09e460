package dev.interlock.diagnosis.report;

import dev.interlock.finding.Location;
import java.util.List;

/**
 * Threads that are in the same state at the same place.
 *
 * @param names the threads' names
 * @param state worded for a person, such as {@code BLOCKED}
 * @param frames their stack, innermost first
 */
public record StackGroup(List<String> names, String state, List<Location> frames) {
  /** Creates a group with copies of the lists. */
  public StackGroup {
    names = List.copyOf(names);
    frames = List.copyOf(frames);
  }
}
