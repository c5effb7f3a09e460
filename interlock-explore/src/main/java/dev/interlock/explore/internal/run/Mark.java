package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import org.jspecify.annotations.Nullable;

/**
 * Something with a name that happened during a step.
 *
 * @param site null unless the run records sites
 */
public record Mark(Kind kind, String name, @Nullable Location site) {
  /** What happened. */
  public enum Kind {
    /** The rest of a task was parked at a yield point. */
    PARK,
    /** A thread stopped before a blocking yield point or a lock. */
    STOP,
    /** A thread began to wait. */
    WAIT,
    /** A fault was injected. */
    FAULT
  }
}
