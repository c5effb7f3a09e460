package dev.interlock.explore.internal.run;

import dev.interlock.internal.Text;

/** Words work that has left a run. */
public final class Escapes {
  private Escapes() {}

  /** Returns the failure for an escape that is worded as a clause. */
  public static Failure failure(String how) {
    return new Failure(
        Failure.Kind.ESCAPE,
        "Work escapes to a thread outside the run: " + how + ".\n"
            + "The explorer cannot order that work. Give the code one of the run's executors or"
            + " threads; if the work never touches what is tested, use allowOutsideThreads().");
  }

  /**
   * Returns the failure for a use of the run, by the calling thread, which is not one of its own.
   */
  static Failure byCaller(Object used) {
    String what =
        used instanceof VirtualExecutor ? "A call of the executor " + used : used.toString();
    return new Failure(
        Failure.Kind.ESCAPE,
        "Work escapes to a thread outside the run. " + what + " comes from the thread "
            + Text.quoted(Thread.currentThread().getName()) + UserCode.at(UserCode.here()) + ".\n"
            + "The explorer cannot order that work. Give the code one of the run's executors or threads.");
  }
}
