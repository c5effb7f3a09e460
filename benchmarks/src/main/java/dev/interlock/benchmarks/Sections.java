package dev.interlock.benchmarks;

import dev.interlock.benchmarks.agent.AgentRows;
import dev.interlock.benchmarks.check.CheckRows;
import dev.interlock.benchmarks.check.PluginRows;
import dev.interlock.benchmarks.commands.CommandRows;
import dev.interlock.benchmarks.explorer.ExplorerRows;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.junit.JunitRows;
import dev.interlock.benchmarks.lock.Accuracy;
import dev.interlock.benchmarks.lock.LockRows;
import dev.interlock.benchmarks.metrics.ScrapeRows;
import dev.interlock.benchmarks.paired.ThroughputRows;
import dev.interlock.benchmarks.point.PointRows;
import dev.interlock.benchmarks.watchdog.WatchdogRows;
import java.util.List;

/** Every table of {@code docs/performance.md}, in the order in which they are measured. */
public final class Sections {
  public static final List<Section> ALL = List.of(
      PointRows.SECTION,
      LockRows.SECTION,
      Accuracy.SECTION,
      AgentRows.SECTION,
      ThroughputRows.SECTION,
      WatchdogRows.SECTION,
      ScrapeRows.SECTION,
      CommandRows.SECTION,
      CheckRows.SECTION,
      CheckRows.PEERS,
      PluginRows.SECTION,
      JunitRows.SECTION,
      ExplorerRows.SECTION,
      ExplorerRows.MEMORY,
      ExplorerRows.PEERS);

  private Sections() {}
}
