package dev.interlock.benchmarks.agent;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How much longer an empty program takes, from launch to exit, with the agent. */
public final class StartUp {
  private static final int PAIRS = 11;

  private StartUp() {}

  /** The program. */
  public static final class Empty {
    private Empty() {}

    public static void main(String[] arguments) {}
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    double[] bare = new double[PAIRS];
    double[] extra = new double[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
      bare[pair] = millis(List.of());
      extra[pair] = millis(List.of(Jvm.AGENT)) - bare[pair];
    }
    Arrays.sort(bare);
    Arrays.sort(extra);
    System.out.printf(
        Locale.ROOT, "bare %.0f ms; the agent adds %.0f ms%n", bare[PAIRS / 2], extra[PAIRS / 2]);
  }

  private static double millis(List<String> flags) throws IOException, InterruptedException {
    long start = System.nanoTime();
    if (Jvm.running(flags, Empty.class).start().waitFor() != 0) {
      throw new IOException("The empty program failed with " + flags);
    }
    return (System.nanoTime() - start) / 1e6;
  }
}
