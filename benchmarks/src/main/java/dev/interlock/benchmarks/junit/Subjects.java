package dev.interlock.benchmarks.junit;

import dev.interlock.explore.Run;
import dev.interlock.junit.ExploreTest;
import dev.interlock.junit.InterlockTest;
import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The classes of tests that are timed. They do next to nothing, so that all else shows. */
final class Subjects {
  static final int TESTS = 2000;

  private Subjects() {}

  static class OnePlain {
    @Test
    void empty() {}
  }

  static class OneAnnotated {
    @InterlockTest
    void empty() {}
  }

  static class OneExplored {
    @ExploreTest
    void twoTasks(Run run) {
      run.executor("a").execute(() -> {});
      run.executor("b").execute(() -> {});
    }
  }

  static class Plain {
    @RepeatedTest(TESTS)
    void empty() {}
  }

  /** JUnit's own way to end a test that hangs. */
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  static class TimedOut extends Plain {}

  @InterlockTest
  static class Annotated extends Plain {}

  @InterlockTest
  static class Gated {
    private static final YieldPoint POINT = YieldPoint.of("bench::test::before_work");

    @RepeatedTest(TESTS)
    void parkAndRelease() throws InterruptedException {
      try (Gate gate = POINT.arm()) {
        CompletableFuture<?> passed = POINT.pass(Runnable::run).toCompletableFuture();
        gate.awaitArrival(Duration.ofSeconds(5));
        gate.releaseOne();
        passed.join();
      }
    }
  }
}
