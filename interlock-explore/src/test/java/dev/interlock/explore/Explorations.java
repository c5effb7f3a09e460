package dev.interlock.explore;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;

/** What the tests share. */
final class Explorations {
  /** An explorer whose result does not depend on the speed of the machine. */
  static final Explorer PATIENT =
      Explorer.create().budget(Duration.ofMinutes(5)).stepTimeout(Duration.ofMinutes(2));

  /** For tests that count the body's runs, which a stir in another test's pool would add to. */
  static final Explorer EXACT = PATIENT.allowOutsideThreads();

  private Explorations() {}

  static ScheduleFailure failureOf(Scenario scenario) {
    return failureOf(PATIENT, scenario);
  }

  static ScheduleFailure failureOf(Explorer explorer, Scenario scenario) {
    return assertThrows(ScheduleFailure.class, () -> explorer.explore(scenario));
  }

  /** Submits tasks that each add {@code name} to the log. */
  static void submit(Executor executor, int tasks, List<String> log, String name) {
    for (int i = 0; i < tasks; i++) {
      executor.execute(() -> log.add(name));
    }
  }
}
