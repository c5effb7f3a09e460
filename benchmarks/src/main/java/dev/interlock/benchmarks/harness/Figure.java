package dev.interlock.benchmarks.harness;

import org.jspecify.annotations.Nullable;

/** One value of an experiment, and perhaps another that is shown after it in brackets. */
public record Figure(
    Experiment experiment, String name, Unit unit, @Nullable Figure aside) {
  /** Shows another figure too, unless it is less than one of its unit. */
  public Figure noting(Figure other) {
    return new Figure(experiment, name, unit, other);
  }
}
