package dev.interlock.benchmarks.agent;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Uncontended locks, in a bare JVM and in one with the agent. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
@CompilerControl(CompilerControl.Mode.DONT_INLINE) // Or the JIT merges the locks of two calls.
public abstract class SynchronizedBenchmark {
  private final Object outer = new Object();
  private final Object inner = new Object();
  private final ReentrantLock lock = new ReentrantLock();
  private int count;

  /** Without the agent. */
  @Fork(3)
  public static class Bare extends SynchronizedBenchmark {}

  /** With the agent. */
  @Fork(value = 3, jvmArgsAppend = Jvm.AGENT)
  public static class WithAgent extends SynchronizedBenchmark {}

  /** Makes the locks and the agent's records old, as they are in a service. */
  @Setup
  public void age() {
    nested();
    System.gc();
  }

  @Benchmark
  public int single() {
    synchronized (outer) {
      return ++count;
    }
  }

  @Benchmark
  public int nested() {
    synchronized (outer) {
      synchronized (inner) {
        return ++count;
      }
    }
  }

  @Benchmark
  public synchronized int method() {
    return ++count;
  }

  /** Unlike {@link #method}, this could take another lock, for all that the agent knows. */
  @Benchmark
  public synchronized int callingMethod() {
    return Integer.signum(++count);
  }

  @Benchmark
  public int reentrantLock() {
    lock.lock();
    try {
      return ++count;
    } finally {
      lock.unlock();
    }
  }
}
