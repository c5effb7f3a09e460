package dev.interlock.benchmarks.harness;

/** Whether this run measures, or only shows that everything runs ({@code --smoke}). */
public final class Effort {
  /** An environment variable, so that it reaches every process of a run. */
  public static final String SMOKE = "INTERLOCK_BENCHMARK_SMOKE";

  private Effort() {}

  public static boolean isSmoke() {
    return Boolean.parseBoolean(System.getenv(SMOKE));
  }

  /** Returns the size of a loop or an input. */
  public static int pick(int full, int smoke) {
    return isSmoke() ? smoke : full;
  }
}
