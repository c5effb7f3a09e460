package dev.interlock.benchmarks.lock;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Many names, deep nesting and many threads, through the {@code Lock} view. */
public class ScaleBenchmark extends LockBenchmark {
  private static final int NAMES = 256;
  private static final int DEPTH = 32;
  private static final int THREADS = 64;

  @Param
  Maker maker = Maker.INTERLOCK;

  private Lock[] locks = {};

  @Setup
  public void makeLocks() {
    locks = maker.locks(NAMES);
    System.gc();
  }

  /**
   * Each name in turn, as with stripes. Every name is timed precisely for its first 32,768 holds.
   */
  @Benchmark
  @Warmup(iterations = 6, time = 400, timeUnit = TimeUnit.MILLISECONDS)
  public long manyNames() {
    return counter.incrementUnder(locks[(int) (counter.value % NAMES)]);
  }

  @Benchmark
  @Warmup(iterations = 6, time = 400, timeUnit = TimeUnit.MILLISECONDS)
  public void deep() {
    for (int i = 0; i < DEPTH; i++) {
      locks[i].lock();
    }
    for (int i = DEPTH - 1; i >= 0; i--) {
      locks[i].unlock();
    }
  }

  @Benchmark
  @Threads(THREADS)
  public long manyThreads() {
    return counter.incrementUnder(locks[0]);
  }
}
