package dev.interlock.benchmarks.soak;

import java.util.ArrayList;
import java.util.List;

/**
 * The live heap at even steps through one life. The first third is warm-up; the heap is flat if the
 * median of the last third is within 2 MiB of that of the second. Bounded caches alone move it by
 * about one.
 */
final class LiveHeap {
  private static final int THIRD = 3;
  private static final int SAMPLES = 3 * THIRD;
  private static final long TOLERANCE = 2 << 20;

  private final List<Long> bytes = new ArrayList<>();

  /** Returns whether a sample is due, once this share of the life is over. */
  boolean isDue(double share) {
    return bytes.size() < Math.min(SAMPLES, (int) (share * SAMPLES));
  }

  void add(long sample) {
    bytes.add(sample);
  }

  boolean isFlat() {
    return growth() <= TOLERANCE;
  }

  private long growth() {
    return medianFrom(2 * THIRD) - medianFrom(THIRD);
  }

  private long medianFrom(int first) {
    return bytes.subList(first, first + THIRD).stream().sorted().toList().get(THIRD / 2);
  }

  @Override
  public String toString() {
    return "%+,d KiB (limit %,d); live KiB: %s"
        .formatted(
            growth() >> 10,
            TOLERANCE >> 10,
            bytes.stream().map(size -> size >> 10).toList());
  }
}
