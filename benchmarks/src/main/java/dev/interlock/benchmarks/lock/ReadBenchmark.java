package dev.interlock.benchmarks.lock;

import dev.interlock.lock.Guard;
import dev.interlock.lock.RwLock;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.openjdk.jmh.annotations.Benchmark;

/** One read lock, one thread. */
public class ReadBenchmark extends LockBenchmark {
  private final RwLock<Counter> rwLock = RwLock.of("counter", counter);
  private final Lock jdk = new ReentrantReadWriteLock().readLock();

  @Benchmark
  public long guard() {
    try (Guard<Counter> guard = rwLock.read()) {
      return guard.get().value;
    }
  }

  @Benchmark
  public long reentrantReadWriteLock() {
    jdk.lock();
    try {
      return counter.value;
    } finally {
      jdk.unlock();
    }
  }
}
