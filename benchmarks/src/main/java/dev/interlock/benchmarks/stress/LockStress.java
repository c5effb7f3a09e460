package dev.interlock.benchmarks.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.lock.RwLock;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** The races of the locks. A lost wake-up shows as a test that times out. */
public final class LockStress {
  private LockStress() {}

  /** A guard meets a lambda. */
  @JCStressTest
  @State
  @Outcome(
      id = {"1, 2", "2, 1"},
      expect = ACCEPTABLE,
      desc = "One after the other")
  @Outcome(expect = FORBIDDEN, desc = "Both were inside")
  public static class MutualExclusion {
    private final Mutex<int[]> mutex = Mutex.of("exclusion", new int[1]);

    @Actor
    public void guard(II_Result result) {
      try (Guard<int[]> guard = mutex.lock()) {
        result.r1 = ++guard.get()[0];
      }
    }

    @Actor
    public void lambda(II_Result result) {
      result.r2 = mutex.with(count -> ++count[0]);
    }
  }

  /** Two tries meet. */
  @JCStressTest
  @State
  @Outcome(
      id = {"1, 2", "2, 1", "1, 0", "0, 1"},
      expect = ACCEPTABLE,
      desc = "At least one got in, and alone")
  @Outcome(expect = FORBIDDEN, desc = "Both were inside, or both were refused")
  public static class TryAgainstTry {
    private final Mutex<int[]> mutex = Mutex.of("tried", new int[1]);

    @Actor
    public void first(II_Result result) {
      result.r1 = attempt();
    }

    @Actor
    public void second(II_Result result) {
      result.r2 = attempt();
    }

    private int attempt() {
      Optional<Guard<int[]>> taken = mutex.tryLock();
      if (taken.isEmpty()) {
        return 0;
      }
      try (Guard<int[]> guard = taken.get()) {
        return ++guard.get()[0];
      }
    }
  }

  /** A reader meets a writer. */
  @JCStressTest
  @State
  @Outcome(
      id = {"0, 0", "1, 1"},
      expect = ACCEPTABLE,
      desc = "Before or after the write")
  @Outcome(expect = FORBIDDEN, desc = "Saw half a write")
  public static class ReadAgainstWrite {
    private final RwLock<int[]> pair = RwLock.of("pair", new int[2]);

    @Actor
    public void write() {
      pair.runWrite(values -> values[1] = ++values[0]);
    }

    @Actor
    public void read(II_Result result) {
      pair.runRead(values -> {
        result.r1 = values[0];
        result.r2 = values[1];
      });
    }
  }

  /** A signal meets a thread that is going to sleep. */
  @JCStressTest
  @State
  @Outcome(
      id = {"1, 0", "1, 1"},
      expect = ACCEPTABLE,
      desc = "Saw the change, after at most one sleep")
  @Outcome(expect = FORBIDDEN, desc = "Woke for nothing")
  public static class SignalAgainstAwait {
    private final Mutex<int[]> flag = Mutex.of("flag", new int[1]);
    private final Condition raised = flag.asLock().newCondition();

    @Actor
    public void signal() {
      flag.run(value -> {
        value[0] = 1;
        raised.signal();
      });
    }

    @Actor
    public void await(II_Result result) {
      try (Guard<int[]> guard = flag.lock()) {
        result.r2 = 0;
        while (guard.get()[0] == 0) {
          raised.awaitUninterruptibly();
          result.r2++;
        }
        result.r1 = guard.get()[0];
      }
    }
  }
}
