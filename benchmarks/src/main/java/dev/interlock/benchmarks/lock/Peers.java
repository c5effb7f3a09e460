package dev.interlock.benchmarks.lock;

import com.google.common.util.concurrent.CycleDetectingLockFactory;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/** What a service would otherwise use to check its lock order and measure its locks. */
final class Peers {
  private Peers() {}

  static Lock guava(String name) {
    return CycleDetectingLockFactory.newInstance(CycleDetectingLockFactory.Policies.THROW)
        .newReentrantLock(name);
  }

  /** Guava's lock with a wait timer and a hold timer, both in their default, cheapest form. */
  static final class TimedGuava {
    private final Lock lock = guava("timed");
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final Timer waits = registry.timer("wait");
    private final Timer holds = registry.timer("hold");

    long increment(Counter counter) {
      long asked = System.nanoTime();
      lock.lock();
      long taken = System.nanoTime();
      try {
        return counter.increment();
      } finally {
        long released = System.nanoTime();
        lock.unlock();
        waits.record(taken - asked, TimeUnit.NANOSECONDS);
        holds.record(released - taken, TimeUnit.NANOSECONDS);
      }
    }
  }
}
