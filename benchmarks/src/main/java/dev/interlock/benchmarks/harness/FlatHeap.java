package dev.interlock.benchmarks.harness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Shows whether memory is flat over a long job. The live heap is read after each tenth of it, and
 * the highest reading of the second half is compared with the highest of the first. A steady leak
 * would double what it had added.
 */
public final class FlatHeap {
  public static final int STEPS = 10;

  /** The growth that counts as flat. */
  private static final double SLACK = 1.25;

  private final List<Double> readings = new ArrayList<>();

  /** Returns the row of a program that uses this class. */
  public static Row row(String job, Program program) {
    return Row.of("Live heap, second half of " + job, program.figure("second", Unit.MEGABYTES))
        .beside("the first half", program.figure("first", Unit.MEGABYTES))
        .target(Target.timesAtMost(SLACK));
  }

  /** Reads the heap after a tenth of the job. The last reading reports. */
  public void read() {
    readings.add(Program.liveMegabytes());
    if (readings.size() == STEPS) {
      Program.report("first", Collections.max(readings.subList(0, STEPS / 2)));
      Program.report("second", Collections.max(readings.subList(STEPS / 2, STEPS)));
    }
  }
}
