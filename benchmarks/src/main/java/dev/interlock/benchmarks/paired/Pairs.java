package dev.interlock.benchmarks.paired;

import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.Stopwatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Compares two JVMs by letting them take turns. Two runs of one program, back to back, can differ
 * by far more than the cost being measured; two neighbouring seconds see much the same machine.
 */
final class Pairs {
  /** The median throughput of the loaded side, in percent of the bare side's. */
  static final String SHARE = "share";

  /** The bare side's operations a second. */
  static final String BARE_RATE = "bare rate";

  private static final int LAUNCHES = Effort.pick(3, 1);
  private static final int DROPPED = Effort.pick(20, 0);
  private static final int COUNTED = Effort.pick(11, 1);

  private Pairs() {}

  static Map<String, Double> compare(Callable<Side> bare, Callable<Side> loaded) throws Exception {
    List<Double> shares = new ArrayList<>();
    List<Double> rates = new ArrayList<>();
    for (int launch = 0; launch < LAUNCHES; launch++) {
      try (Side without = bare.call();
          Side with = loaded.call()) {
        shares.add(takeTurns(without, with, rates));
      }
      System.err.printf(Locale.ROOT, "[%.1f] ", shares.get(launch));
    }
    return Map.of(SHARE, Stopwatch.median(shares), BARE_RATE, Stopwatch.median(rates));
  }

  private static double takeTurns(Side bare, Side loaded, List<Double> rates) throws Exception {
    List<Double> shares = new ArrayList<>();
    for (int pair = -DROPPED; pair < COUNTED; pair++) {
      double without = bare.turn();
      double with = loaded.turn();
      if (pair >= 0) {
        rates.add(without);
        shares.add(100 * with / without);
      }
    }
    return Stopwatch.median(shares);
  }
}
