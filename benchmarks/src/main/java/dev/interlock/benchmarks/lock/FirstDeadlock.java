package dev.interlock.benchmarks.lock;

import dev.interlock.benchmarks.harness.Program;
import dev.interlock.lock.DeadlockException;
import dev.interlock.lock.Mutex;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reports how long a fresh JVM takes to break a cycle, from when both threads hold their first
 * lock.
 */
final class FirstDeadlock {
  private static final AtomicLong CLOSED_AT = new AtomicLong(Long.MIN_VALUE);

  private FirstDeadlock() {}

  public static void main(String[] arguments) {
    Mutex<Integer> left = Mutex.of("left", 0);
    Mutex<Integer> right = Mutex.of("right", 0);
    Phaser holding = new Phaser(2);
    new Thread(() -> cross(left, right, holding)).start();
    cross(right, left, holding);
  }

  private static void cross(Mutex<Integer> outer, Mutex<Integer> inner, Phaser holding) {
    try {
      outer.run(held -> {
        CLOSED_AT.accumulateAndGet(System.nanoTime(), Math::max);
        holding.arriveAndAwaitAdvance();
        inner.run(value -> {});
      });
    } catch (DeadlockException refused) {
      Program.report("millis", (System.nanoTime() - CLOSED_AT.get()) / 1e6);
    }
  }
}
