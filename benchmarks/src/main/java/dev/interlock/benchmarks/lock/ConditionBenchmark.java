package dev.interlock.benchmarks.lock;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Two threads that take turns through a condition. An operation is one round trip. */
public class ConditionBenchmark extends LockBenchmark {
  @Param({"INTERLOCK", "JDK"})
  Maker maker = Maker.INTERLOCK;

  private Turns turns = new Turns(new ReentrantLock());

  @Setup
  public void startPartner() {
    turns = new Turns(maker.lock("turns"));
    Thread partner = new Thread(() -> {
      while (true) {
        turns.take(false);
      }
    });
    partner.setDaemon(true);
    partner.start();
  }

  @Benchmark
  public void roundTrip() {
    turns.take(true);
  }

  private static final class Turns {
    private final Lock lock;
    private final Condition changed;
    private boolean next;

    Turns(Lock lock) {
      this.lock = lock;
      this.changed = lock.newCondition();
    }

    void take(boolean side) {
      lock.lock();
      try {
        while (next != side) {
          changed.awaitUninterruptibly();
        }
        next = !side;
        changed.signal();
      } finally {
        lock.unlock();
      }
    }
  }
}
