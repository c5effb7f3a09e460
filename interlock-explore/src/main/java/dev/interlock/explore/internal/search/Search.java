package dev.interlock.explore.internal.search;

import dev.interlock.explore.internal.run.Chooser;

/** A chooser that takes a different schedule each time. */
public interface Search extends Chooser {
  /** Returns whether the run that has just ended is more than a step on the way to others. */
  boolean counts();

  /** Moves on from the run that has just ended, and returns false if no schedule is left. */
  boolean advance();
}
