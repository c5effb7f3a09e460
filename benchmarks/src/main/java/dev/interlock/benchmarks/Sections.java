package dev.interlock.benchmarks;

import dev.interlock.benchmarks.agent.AgentRows;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.lock.Accuracy;
import dev.interlock.benchmarks.lock.LockRows;
import dev.interlock.benchmarks.paired.ThroughputRows;
import dev.interlock.benchmarks.point.PointRows;
import java.util.List;

/** Every table of {@code docs/performance.md}, in the order in which they are measured. */
public final class Sections {
  public static final List<Section> ALL = List.of(
      PointRows.SECTION,
      LockRows.SECTION,
      Accuracy.SECTION,
      AgentRows.SECTION,
      ThroughputRows.SECTION);

  private Sections() {}
}
