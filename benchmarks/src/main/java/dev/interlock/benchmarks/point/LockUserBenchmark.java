package dev.interlock.benchmarks.point;

import dev.interlock.lock.Mutex;
import org.openjdk.jmh.annotations.Setup;

/** Unarmed points on a thread that uses locks, and so has a record that each point must look at. */
public class LockUserBenchmark extends UnarmedBenchmark {
  @Setup
  public void useALock() {
    Mutex.of("used", 0).run(value -> {});
  }
}
