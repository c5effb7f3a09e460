package dev.interlock.benchmarks.explorer;

import dev.interlock.explore.Explorer;
import java.time.Duration;
import java.util.List;

/** Prints the live heap after each million of ten million schedules. */
public final class FlatMemory {
  private static final long SCHEDULES = 10_000_000;
  private static final long EVERY = 1_000_000;
  private static final int TASKS = 4;

  private static long runs;

  private FlatMemory() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {

    Runtime runtime = Runtime.getRuntime();
    System.out.println(Explorer.create()
        .budget(Duration.ofHours(1))
        .maxSchedules(SCHEDULES)
        .explore(run -> {
          if (++runs % EVERY == 0) {
            System.gc();
            System.out.printf(
                "%,d runs: %.1f MB%n",
                runs, (double) (runtime.totalMemory() - runtime.freeMemory()) / 1e6);
          }
          for (String name : List.of("a", "b", "c", "d")) {
            for (int i = 0; i < TASKS; i++) {
              run.executor(name).execute(() -> {});
            }
          }
        }));
  }
}
