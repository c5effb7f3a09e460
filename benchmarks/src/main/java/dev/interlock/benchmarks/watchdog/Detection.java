package dev.interlock.benchmarks.watchdog;

import dev.interlock.benchmarks.harness.Crowd;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.finding.Finding;
import dev.interlock.watchdog.Watchdog;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;

/** Reports the seconds from a deadlock among 1,000 idle threads until a listener hears of it. */
final class Detection {
  private static final CyclicBarrier BOTH = new CyclicBarrier(2);

  private Detection() {}

  /** Takes {@code locks} or {@code classes}. */
  public static void main(String[] arguments) throws Exception {
    Crowd.MIXED.start(IdleCost.THREADS);
    CompletableFuture<Finding> found = new CompletableFuture<>();
    try (Watchdog dog = Watchdog.builder()
        .withoutServer()
        .withoutBundles()
        .listener(found::complete)
        .start()) {
      Thread.sleep(1100); // Just after a look, which is the worst moment.
      Program.report("seconds", Stopwatch.seconds(() -> {
        if (arguments[0].equals("locks")) {
          Crowd.deadlock();
        } else {
          Crowd.daemon(Left::touch);
          Crowd.daemon(Right::touch);
        }
        found.get(30, TimeUnit.SECONDS);
      }));
    }
  }

  private static void meet() {
    try {
      BOTH.await();
    } catch (InterruptedException | BrokenBarrierException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static final class Left {
    static {
      meet();
      Right.touch();
    }

    static void touch() {}
  }

  private static final class Right {
    static {
      meet();
      Left.touch();
    }

    static void touch() {}
  }
}
