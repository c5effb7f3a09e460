package dev.interlock.benchmarks.lock;

import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.lock.RwLock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The other ways to take a lock, on one thread, each beside the JDK's. */
public class FormsBenchmark extends LockBenchmark {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);
  private static final int INSTANCES = 1 << 16;
  private static final int NAMES = 20;

  private final Mutex<Counter> mutex = Mutex.of("counter", counter);
  private final Lock view = mutex.asLock();
  private final Lock jdk = new ReentrantLock();
  private final RwLock<Counter> rwLock = RwLock.of("table", counter);
  private final Lock jdkWrite = new ReentrantReadWriteLock().writeLock();
  private final List<Mutex<Counter>> many = IntStream.range(0, INSTANCES)
      .mapToObj(i -> Mutex.of("name" + i % NAMES, counter))
      .toList();
  private final List<ReentrantLock> manyJdk =
      IntStream.range(0, INSTANCES).mapToObj(i -> new ReentrantLock()).toList();

  /** Makes every lock old, as in a service, so that all pay the same collector barriers. */
  @Setup
  public void age() {
    System.gc();
  }

  @Benchmark
  public long view() {
    return counter.incrementUnder(view);
  }

  @Benchmark
  public long viewJdk() {
    return counter.incrementUnder(jdk);
  }

  @Benchmark
  public long timed() throws InterruptedException {
    try (Guard<Counter> guard = mutex.tryLock(TIMEOUT).orElseThrow()) {
      return guard.get().increment();
    }
  }

  @Benchmark
  public long timedJdk() throws InterruptedException {
    if (!jdk.tryLock(1, TimeUnit.SECONDS)) {
      throw new IllegalStateException("Nobody else has this lock");
    }
    try {
      return counter.increment();
    } finally {
      jdk.unlock();
    }
  }

  @Benchmark
  public long write() {
    try (Guard<Counter> guard = rwLock.write()) {
      return guard.get().increment();
    }
  }

  @Benchmark
  public long writeJdk() {
    return counter.incrementUnder(jdkWrite);
  }

  /** 65,536 locks of 20 names, in turn. */
  @Benchmark
  public long many() {
    try (Guard<Counter> guard = many.get((int) counter.value & (INSTANCES - 1)).lock()) {
      return guard.get().increment();
    }
  }

  @Benchmark
  public long manyJdk() {
    return counter.incrementUnder(manyJdk.get((int) counter.value & (INSTANCES - 1)));
  }
}
