package dev.interlock.benchmarks.explorer;

import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Figure;
import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.testing.Child;
import java.util.List;
import java.util.Map;

/** The time of a whole process in which a tool finds a subject's fault. */
record FirstFailure(Tool tool, Subject subject) implements Experiment {
  Figure seconds() {
    return figure("seconds", Unit.SECONDS);
  }

  @Override
  public Map<String, Double> run() throws Exception {
    return new Stopwatch()
        .add(
            "seconds",
            Child.of(tool.command(List.of(subject.name(), "true", "1"))),
            Contestant.FOUND,
            "")
        .medians(tool == Tool.LINCHECK ? 1 : 3);
  }
}
