package dev.interlock.benchmarks.lock;

import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** One lock, one thread. */
@Fork(3)
public class MutexBenchmark extends LockBenchmark {
  final Mutex<Counter> mutex = Mutex.of("counter", counter);
  final Lock jdk = new ReentrantLock();
  private final Peers.TimedGuava timedGuava = new Peers.TimedGuava();

  @Benchmark
  public long guard() {
    try (Guard<Counter> guard = mutex.lock()) {
      return guard.get().increment();
    }
  }

  @Benchmark
  public void lambda() {
    mutex.run(Counter::increment);
  }

  @Benchmark
  public long reentrantLock() {
    return counter.incrementUnder(jdk);
  }

  @Benchmark
  public long guavaWithTimers() {
    return timedGuava.increment(counter);
  }
}
