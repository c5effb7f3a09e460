package dev.interlock.benchmarks.lock;

import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.lock.Mutex;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Prints how close the hold histograms come to the truth, and the size of an idle mutex. */
public final class Accuracy {
  private static final int INSTANCES = 100_000;

  private Accuracy() {}

  /**
   * {@code count} holds that do nothing, except that one in {@code every} works for {@code nanos}.
   */
  private record Load(int count, int every, long nanos) {}

  public static void main(String[] arguments) {
    System.out.println(
        "| Holds | Count | True sum, ms | Recorded, ms | Of which at the working site | Error for each hold, ns |");
    System.out.println("|---|---|---|---|---|---|");
    Stream.of(
            new Load(2_000_000, 1, 200),
            new Load(500_000, 1, 700),
            new Load(100_000, 1, 3000),
            new Load(5_000_000, 100, 10_000),
            new Load(1_000_000, 100, 50_000),
            new Load(1_000_000, 1000, 500_000),
            new Load(5_000_000, 20_000, 2_000_000),
            new Load(10_000_000, 500_000, 15_000_000))
        .forEach(Accuracy::measure);
    System.out.println("\nAn idle Mutex takes " + idleBytes() + " bytes.");
  }

  private static void measure(Load load) {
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
    long truth = worked.with(total -> total[0]);
    long recorded = sum(series, each -> each.holds().sumNanos());
    System.out.printf(
        "| %,d, one in %,d of %,d ns | %s | %.0f | %.0f | %.0f | %+.0f |%n",
        load.count,
        load.every,
        load.nanos,
        sum(series, each -> each.holds().count()) == load.count ? "exact" : "WRONG",
        truth / 1e6,
        recorded / 1e6,
        sum(series, each -> each.site().endsWith(".work") ? each.holds().sumNanos() : 0) / 1e6,
        (recorded - truth) / (double) load.count);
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

  private static long idleBytes() {
    Object[] kept = new Object[INSTANCES];
    long before = liveBytes();
    for (int i = 0; i < kept.length; i++) {
      Mutex<String> mutex = Mutex.of("idle", "");
      mutex.run(value -> {});
      kept[i] = mutex;
    }
    try {
      return Math.round((liveBytes() - before) / (double) INSTANCES);
    } finally {
      Reference.reachabilityFence(kept);
    }
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
