package dev.interlock.benchmarks.lock;

import dev.interlock.lock.Guard;
import dev.interlock.lock.LockOption;
import dev.interlock.lock.Mutex;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;

/** The rarer uses of a lock, on one thread, each beside the JDK's. */
public class SpecialFormsBenchmark extends LockBenchmark {
  private final Mutex<Counter> mutex = Mutex.of("counter", counter);
  private final Mutex<Counter> twin = Mutex.of("counter", counter);
  private final Mutex<Counter> reentrant = Mutex.of("again", counter, LockOption.REENTRANT);
  private final Lock view = mutex.asLock();
  private final Condition changed = view.newCondition();

  private final Lock jdk = new ReentrantLock();
  private final Lock jdkTwin = new ReentrantLock();
  private final Condition jdkChanged = jdk.newCondition();

  /** A block that the compiler cannot see into. */
  @Benchmark
  public long aroundACall() {
    try (Guard<Counter> guard = mutex.lock()) {
      return incrementOutOfLine(guard.get());
    }
  }

  @Benchmark
  public long aroundACallJdk() {
    jdk.lock();
    try {
      return incrementOutOfLine(counter);
    } finally {
      jdk.unlock();
    }
  }

  @Benchmark
  public long reenter() {
    return reentrant.with(outer -> reentrant.with(inner -> inner)).increment();
  }

  @Benchmark
  public long reenterJdk() {
    return incrementUnderBoth(jdk, jdk);
  }

  @Benchmark
  public long both() {
    return Mutex.withBoth(mutex, twin, (first, second) -> first).increment();
  }

  @Benchmark
  public long bothJdk() {
    return incrementUnderBoth(jdk, jdkTwin);
  }

  /** Nobody waits, as for most signals of a queue. */
  @Benchmark
  public void signal() {
    signal(view, changed);
  }

  @Benchmark
  public void signalJdk() {
    signal(jdk, jdkChanged);
  }

  /** A lock in a short-lived object: made, and taken once. */
  @Benchmark
  public Object create() {
    Mutex<Counter> made = Mutex.of("made", counter);
    made.run(Counter::increment);
    return made;
  }

  @Benchmark
  public Object createJdk() {
    Lock made = new ReentrantLock();
    counter.incrementUnder(made);
    return made;
  }

  private long incrementUnderBoth(Lock outer, Lock inner) {
    outer.lock();
    try {
      return counter.incrementUnder(inner);
    } finally {
      outer.unlock();
    }
  }

  private static void signal(Lock lock, Condition condition) {
    lock.lock();
    try {
      condition.signal();
    } finally {
      lock.unlock();
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static long incrementOutOfLine(Counter counter) {
    return counter.increment();
  }
}
