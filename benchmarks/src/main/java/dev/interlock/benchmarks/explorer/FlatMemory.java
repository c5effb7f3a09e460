package dev.interlock.benchmarks.explorer;

import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.FlatHeap;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.explore.Explorer;
import java.time.Duration;
import java.util.List;

/** Reports the live heap over one search of ten million schedules, and its pace. */
final class FlatMemory {
  private static final int SCHEDULES = Effort.pick(10_000_000, 1000);
  private static final int TASKS = 4;

  private static long runs;

  private FlatMemory() {}

  public static void main(String[] arguments) throws Exception {
    FlatHeap heap = new FlatHeap();
    double seconds = Stopwatch.seconds(() -> Explorer.create()
        .budget(Duration.ofHours(1))
        .maxSchedules(SCHEDULES)
        .explore(run -> {
          if (++runs % (SCHEDULES / FlatHeap.STEPS) == 0) {
            heap.read();
          }
          for (String name : List.of("a", "b", "c", "d")) {
            for (int i = 0; i < TASKS; i++) {
              run.executor(name).execute(() -> {});
            }
          }
        }));
    Program.report("rate", (double) runs / seconds);
  }
}
