package dev.interlock.finding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread that takes part in a fault.
 *
 * @param name the thread's name
 * @param id the thread's id, or zero if unknown
 * @param holds what it holds, outermost first
 * @param wants what it waits for or is about to take, worded for a person; null if nothing
 * @param stack its frames, innermost first; empty if unknown
 */
public record Participant(
    String name, long id, List<Held> holds, @Nullable String wants, List<Location> stack) {
  /** Creates a participant with copies of the lists. */
  public Participant {
    holds = List.copyOf(holds);
    stack = List.copyOf(stack);
  }

  /**
   * Something that a thread holds.
   *
   * @param what worded for a person, and equal to {@link Participant#wants} of a thread that waits
   *     for it
   * @param site where it was taken, if known
   */
  public record Held(String what, @Nullable Location site) {}
}
