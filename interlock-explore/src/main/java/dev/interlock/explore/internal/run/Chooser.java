package dev.interlock.explore.internal.run;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes the choices of a run. It is called by one thread at a time, and may fail the trace. */
public interface Chooser {
  /** Starts a run, which may repeat one that was begun and not ended. */
  void begin(Trace trace);

  /**
   * Returns the index of the task that takes the next step; zero is the default.
   *
   * @param candidates one or more
   * @param firstContinues whether any but the first would be a pre-emption
   */
  int chooseTask(List<Task> candidates, boolean firstContinues);

  /** Returns whether to inject a fault. */
  boolean chooseFault(Fault fault);

  /** Ends a run. */
  default void end() {}

  /** Acts on the scenario before a choice, and returns whether that may have added candidates. */
  default boolean intervene(List<Task> candidates) {
    return false;
  }

  /** Returns whether yield points park tasks for this chooser to resume. */
  default boolean parksTasks() {
    return true;
  }

  /** Returns what a task at this point must wait for, as if a gate had caught it. */
  default @Nullable CompletableFuture<Void> trap(String point) {
    return null;
  }
}
