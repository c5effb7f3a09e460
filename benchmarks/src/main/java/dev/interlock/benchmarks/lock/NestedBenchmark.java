package dev.interlock.benchmarks.lock;

import dev.interlock.lock.Guard;
import dev.interlock.lock.LockOrder;
import dev.interlock.lock.Mutex;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;

/** Three nested locks, one thread. */
public class NestedBenchmark extends LockBenchmark {
  private static final LockOrder ORDER = LockOrder.of("a > b > c");

  private final Mutexes declared =
      new Mutexes(ORDER.mutex("a", counter), ORDER.mutex("b", counter), ORDER.mutex("c", counter));
  private final Mutexes learned =
      new Mutexes(Mutex.of("a", counter), Mutex.of("b", counter), Mutex.of("c", counter));
  private final Locks guava = new Locks(Peers.guava("a"), Peers.guava("b"), Peers.guava("c"));
  private final Locks jdk =
      new Locks(new ReentrantLock(), new ReentrantLock(), new ReentrantLock());

  @Benchmark
  public long declared() {
    return declared.increment();
  }

  @Benchmark
  public long learned() {
    return learned.increment();
  }

  @Benchmark
  public long guava() {
    return guava.increment(counter);
  }

  @Benchmark
  public long reentrantLock() {
    return jdk.increment(counter);
  }

  private record Mutexes(Mutex<Counter> a, Mutex<Counter> b, Mutex<Counter> c) {
    long increment() {
      try (Guard<Counter> outer = a.lock();
          Guard<Counter> middle = b.lock();
          Guard<Counter> inner = c.lock()) {
        return inner.get().increment();
      }
    }
  }

  private record Locks(Lock a, Lock b, Lock c) {
    long increment(Counter counter) {
      a.lock();
      try {
        b.lock();
        try {
          return counter.incrementUnder(c);
        } finally {
          b.unlock();
        }
      } finally {
        a.unlock();
      }
    }
  }
}
