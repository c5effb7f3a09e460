package dev.interlock.benchmarks.agent;

import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.FlatHeap;
import dev.interlock.benchmarks.harness.Jmh;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;

/** The rows of the agent. Those of whole programs' throughput are in the package {@code paired}. */
public final class AgentRows {
  private static final String BARE = "no agent";
  private static final Experiment START_UP = StartUp::measure;

  public static final Section SECTION = Section.of(
      "agent",
      lock("`synchronized`", "single").target(Target.timesAtMost(2.5)),
      lock("Two nested `synchronized`", "nested").target(Target.timesAtMost(2.5)),
      lock("A `synchronized` getter", "method").target(Target.timesAtMost(2.5)),
      lock("A `synchronized` method with a call", "callingMethod").target(Target.timesAtMost(2.5)),
      lock("`ReentrantLock`", "reentrantLock"),
      Row.of("Start-up of an empty program", START_UP.figure("agent", Unit.SECONDS))
          .beside(BARE, START_UP.figure("bare", Unit.SECONDS))
          .target(Target.moreAtMost(0.4)),
      heap("100 million short-lived locks", "locks"),
      heap("a million virtual threads", "threads").since(21));

  private AgentRows() {}

  private static Row lock(String title, String method) {
    return Row.of(title, Jmh.of(SynchronizedBenchmark.WithAgent.class, method).time())
        .beside(BARE, Jmh.of(SynchronizedBenchmark.Bare.class, method).time());
  }

  private static Row heap(String title, String what) {
    return FlatHeap.row(title, Program.of(Memory.class, what).flags("-Xmx64m", Jvm.AGENT));
  }
}
