package dev.interlock.benchmarks.lock;

import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.lock.Mutex;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;

/** How close the hold histograms come to the truth. */
public final class Accuracy {
  private static final List<Load> LOADS = List.of(
      new Load(2_000_000, 1, 200),
      new Load(500_000, 1, 700),
      new Load(100_000, 1, 3000),
      new Load(5_000_000, 100, 10_000),
      new Load(1_000_000, 100, 50_000),
      new Load(1_000_000, 1000, 500_000),
      new Load(5_000_000, 20_000, 2_000_000),
      new Load(10_000_000, 500_000, 15_000_000));

  /** A sum may be off by 10 %, or by 100 ns a hold: the first is the more from this mean on. */
  private static final long RELATIVE_FROM_NANOS = 1000;

  public static final Section SECTION = Section.of("accuracy", rows());

  private Accuracy() {}

  /**
   * {@code count} holds that do nothing, except that one in {@code every} works for {@code nanos}.
   */
  private record Load(int count, int every, long nanos) {
    String title() {
      return String.format(Locale.ROOT, "one hold in %,d works for %,d ns", every, nanos);
    }
  }

  private static List<Row> rows() {
    Program program = Program.of(Accuracy.class);
    List<Row> rows = new ArrayList<>();
    for (Load load : LOADS) {
      rows.add(
          load.nanos / load.every >= RELATIVE_FROM_NANOS
              ? Row.of(
                      "Error of the sum: " + load.title(),
                      program.figure("percent " + load, Unit.PERCENT))
                  .target(Target.atMost(10))
              : Row.of(
                      "Error for each hold: " + load.title(),
                      program.figure("nanos " + load, Unit.NANOSECONDS))
                  .target(Target.atMost(100)));
    }
    Load longest = LOADS.get(LOADS.size() - 1);
    rows.add(Row.of(
            "Work credited to its own site: " + longest.title(),
            program.figure("credited " + longest, Unit.PERCENT))
        .target(Target.atLeast(90)));
    rows.add(Row.of("Holds miscounted, in all of these", program.figure("miscounted", Unit.COUNT))
        .target(Target.atMost(0)));
    return rows;
  }

  public static void main(String[] arguments) {
    Program.report(
        "miscounted", (double) LOADS.stream().mapToLong(Accuracy::measure).sum());
  }

  /** Reports the errors of the sums, and returns that of the count. */
  private static long measure(Load load) {
    String name = load.toString();
    Mutex<long[]> worked = Mutex.of(name, new long[1]);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < load.count; i++) {
      if (random.nextInt(load.every) == 0) {
        work(worked, load.nanos);
      } else {
        worked.run(total -> {});
      }
    }
    List<LockSeries> series =
        LockInspector.series().stream().filter(each -> each.lock().equals(name)).toList();
    long counted = sum(series, each -> each.holds().count());
    long truth = worked.with(total -> total[0]);
    long recorded = sum(series, each -> each.holds().sumNanos());
    double error = (double) Math.abs(recorded - truth);
    long credited =
        sum(series, each -> each.site().endsWith(".work") ? each.holds().sumNanos() : 0);
    Program.report("nanos " + load, error / load.count);
    Program.report("percent " + load, 100 * error / (double) truth);
    Program.report("credited " + load, 100 * (double) credited / (double) truth);
    return Math.abs(counted - load.count);
  }

  private static void work(Mutex<long[]> worked, long nanos) {
    worked.run(total -> {
      long start = System.nanoTime();
      long now = start;
      while (now - start < nanos) {
        now = System.nanoTime();
      }
      total[0] += now - start;
    });
  }

  private static long sum(List<LockSeries> series, ToLongFunction<LockSeries> figure) {
    return series.stream().mapToLong(figure).sum();
  }
}
