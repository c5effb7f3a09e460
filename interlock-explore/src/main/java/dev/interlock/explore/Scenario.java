package dev.interlock.explore;

/**
 * The body of an explored test. It is run once for each schedule, so it must create all its state
 * afresh, and do the same thing whenever its tasks run in the same order.
 */
@FunctionalInterface
public interface Scenario {
  /** Starts the work on the run's executors and threads, waits for it, and checks the outcome. */
  void run(Run run) throws Exception;
}
