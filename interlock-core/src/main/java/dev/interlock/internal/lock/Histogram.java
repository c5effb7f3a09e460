package dev.interlock.internal.lock;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Durations, counted in fixed buckets. Every figure only ever grows. */
public final class Histogram {
  /** The inclusive upper bounds, in seconds. One more bucket holds the rest. */
  public static final List<Double> BOUNDS = DoubleStream.of(
          0.0001, 0.0005, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
      .boxed()
      .toList();

  private static final long[] BOUND_NANOS =
      BOUNDS.stream().mapToLong(seconds -> Math.round(seconds * 1e9)).toArray();

  /** The bound of the first bucket. */
  static final long SHORT_NANOS = BOUND_NANOS[0];

  private final AtomicLongArray counts = new AtomicLongArray(BOUND_NANOS.length + 1);
  private final AtomicLong sum = new AtomicLong();
  private final AtomicLong max = new AtomicLong();

  public Histogram() {}

  public void add(long nanos) {
    count(nanos);
    addToSum(nanos);
  }

  /** Counts a duration, and leaves the sum to {@link #addToSum}. */
  void count(long nanos) {
    int bucket = 0;
    while (bucket < BOUND_NANOS.length && nanos > BOUND_NANOS[bucket]) {
      bucket++;
    }
    counts.incrementAndGet(bucket);
    if (nanos > max.get()) {
      max.accumulateAndGet(nanos, Math::max);
    }
  }

  void addToSum(long nanos) {
    // Ten thousand threads that wait for ten days would overflow.
    sum.accumulateAndGet(nanos, (total, more) -> total + more < 0 ? Long.MAX_VALUE : total + more);
  }

  /** Counts durations that are too short to add to the sum. */
  void addShort(int count) {
    counts.addAndGet(0, count);
  }

  public Values values() {
    return new Values(
        IntStream.range(0, counts.length()).mapToObj(counts::get).toList(), sum.get(), max.get());
  }

  /**
   * A histogram at one moment.
   *
   * @param counts for each of {@link #BOUNDS} and then for the rest; not cumulative
   */
  public record Values(List<Long> counts, long sumNanos, long maxNanos) {
    /** Returns the number of durations. */
    public long count() {
      return counts.stream().mapToLong(Long::longValue).sum();
    }

    /** Returns both histograms as one. */
    public Values plus(Values other) {
      return new Values(
          IntStream.range(0, counts.size())
              .mapToObj(i -> counts.get(i) + other.counts.get(i))
              .toList(),
          sumNanos + other.sumNanos,
          Math.max(maxNanos, other.maxNanos));
    }
  }
}
