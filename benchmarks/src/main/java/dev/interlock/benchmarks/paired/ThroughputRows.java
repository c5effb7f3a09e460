package dev.interlock.benchmarks.paired;

import dev.interlock.benchmarks.agent.Jvm;
import dev.interlock.benchmarks.agent.Worker;
import dev.interlock.benchmarks.agent.Workload;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;
import java.util.List;
import java.util.concurrent.Callable;

/** The share of a bare JVM's throughput that a program keeps. A row takes three minutes. */
public final class ThroughputRows {
  private static final Callable<Side> BARE_EXAMPLE = () -> new ExampleUnderWrk(List.of(), false);

  public static final Section SECTION = Section.of(
          "throughput",
          row(
              "The example under `wrk`, watched and scraped",
              BARE_EXAMPLE,
              () -> new ExampleUnderWrk(List.of(), true),
              98),
          row(
              "The example under `wrk`, with the agent",
              BARE_EXAMPLE,
              () -> new ExampleUnderWrk(List.of(Jvm.AGENT), false),
              90),
          withAgent("H2", Workload.H2),
          withAgent("HSQLDB", Workload.HSQLDB),
          withAgent("ActiveMQ", Workload.BROKER),
          withAgent("Derby", Workload.DERBY),
          withAgent("Commons Pool", Workload.POOL),
          withAgent("reload4j", Workload.LOGGING))
      .onRequest();

  private ThroughputRows() {}

  private static Row withAgent(String title, Workload workload) {
    return row(
        title + ", with the agent",
        () -> new Worker(workload, List.of()),
        () -> new Worker(workload, List.of(Jvm.AGENT)),
        90);
  }

  private static Row row(String title, Callable<Side> bare, Callable<Side> loaded, int percent) {
    Experiment pairs = () -> Pairs.compare(bare, loaded);
    return Row.of(
            title,
            pairs
                .figure(Pairs.SHARE, Unit.PERCENT)
                .noting(pairs.figure(Pairs.BARE_RATE, Unit.PER_SECOND)))
        .target(Target.atLeast(percent));
  }
}
