package dev.interlock.benchmarks.harness;

import java.util.Map;

/**
 * Something that is run to give named values. However many rows show them, equal experiments run
 * once for each JDK. They run in a JVM of the JDK being measured, at the root of the checkout.
 */
@FunctionalInterface
public interface Experiment {
  /** Measures. It throws if the work was not done, so that a failure is never timed. */
  Map<String, Double> run() throws Exception;

  /** Returns the value of this name, for a row to show. */
  default Figure figure(String name, Unit unit) {
    return new Figure(this, name, unit, null);
  }
}
