package dev.interlock.explore.internal.run;

/** Unwinds the stacks of a run that is over. */
final class Abort extends Error {
  private static final long serialVersionUID = 1L;

  Abort() {
    super("The explorer has ended this run", null, false, false);
  }
}
