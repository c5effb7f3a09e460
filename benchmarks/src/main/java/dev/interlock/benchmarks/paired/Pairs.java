package dev.interlock.benchmarks.paired;

import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Option;

/**
 * Compares two JVMs by letting them take turns. Two runs of one program, back to back, can differ
 * by far more than the cost being measured; two neighbouring seconds see much the same machine.
 */
public final class Pairs {
  @Option(names = "--launches", description = "How often both JVMs are started (default: 3).")
  private int launches = 3;

  @Option(names = "--warm-up", description = "Pairs of turns that are dropped (default: 20).")
  private int warmUp = 20;

  @Option(names = "--pairs", description = "Pairs of turns that count (default: 30).")
  private int pairs = 30;

  /** Prints, and returns, the median throughput of {@code loaded} as a share of {@code bare}'s. */
  public double compare(String label, Callable<Side> bare, Callable<Side> loaded) throws Exception {
    double[] medians = new double[launches];
    for (int launch = 0; launch < launches; launch++) {
      try (Side without = bare.call();
          Side with = loaded.call()) {
        medians[launch] = takeTurns(label, without, with);
      }
    }
    double median = quantile(medians, 0.5);
    System.out.printf(
        Locale.ROOT, "%s: %.3f, the median of %d launches%n", label, median, launches);
    return median;
  }

  private double takeTurns(String label, Side bare, Side loaded) throws Exception {
    double[] rates = new double[pairs];
    double[] ratios = new double[pairs];
    for (int pair = -warmUp; pair < pairs; pair++) {
      double without = bare.turn();
      double with = loaded.turn();
      if (pair >= 0) {
        rates[pair] = without;
        ratios[pair] = with / without;
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s: %.3f (quartiles %.3f and %.3f) of %,.0f operations a second%n",
        label,
        quantile(ratios, 0.5),
        quantile(ratios, 0.25),
        quantile(ratios, 0.75),
        quantile(rates, 0.5));
    return quantile(ratios, 0.5);
  }

  private static double quantile(double[] values, double share) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double position = share * (sorted.length - 1);
    return (sorted[(int) Math.floor(position)] + sorted[(int) Math.ceil(position)]) / 2;
  }
}
