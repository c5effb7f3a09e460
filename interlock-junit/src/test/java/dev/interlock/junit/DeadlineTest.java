package dev.interlock.junit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.lock.Mutex;
import dev.interlock.point.Failpoint;
import dev.interlock.point.YieldPoint;
import dev.interlock.testing.Await;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadlineTest {
  static final YieldPoint POINT = YieldPoint.of("late::task::before_work");
  static final Failpoint COMMIT = Failpoint.of("late::task::before_commit");

  /** Sets its scene before the method with the short deadline begins. */
  @EnabledIf(Outcomes.SAMPLE)
  static class Hangs {
    final Mutex<String> conn = Mutex.of("late_conn", "");
    final Thread holder = new Thread(() -> conn.run(held -> COMMIT.hit()), "holder");
    final Thread waiter = new Thread(() -> conn.with(String::length), "waiter");
    static final CompletableFuture<Void> NEVER = new CompletableFuture<>();
    static volatile boolean tornDown;

    Hangs() throws Exception {
      POINT.arm();
      assertThat(POINT.pass(Runnable::run)).isNotDone();
      COMMIT.configure("pause");
      holder.start();
      awaitWaiting(holder);
      waiter.start();
      awaitWaiting(waiter);
    }

    static void awaitWaiting(Thread thread) {
      Await.until(() -> thread.getState() == Thread.State.WAITING
          || thread.getState() == Thread.State.TIMED_WAITING);
    }

    @InterlockTest(deadline = 1)
    void ignoresInterrupts() {
      NEVER.join();
    }

    @AfterEach
    void tearDown() {
      tornDown = true;
    }
  }

  @Test
  void aHangFailsAtTheDeadlineSayingWhatIsParkedAndWhoHoldsWhat() {
    try {
      assertThat(Outcomes.of(Hangs.class).failure("ignoresInterrupts"))
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll(
              "Hangs.ignoresInterrupts did not finish within 1000 ms",
              "is at dev.interlock.junit.DeadlineTest$Hangs.ignoresInterrupts(",
              "1 task at gate \"late::task::before_work\"",
              "1 task at failpoint \"late::task::before_commit\" = \"pause\", from thread \"holder\"",
              "Thread \"holder\"\n    holds \"late_conn\"",
              "Thread \"waiter\"\n    wants \"late_conn\"",
              "\nstall: ")
          .hasMessageNotContaining("AbstractQueuedSynchronizer");
      assertThat(Hangs.tornDown).isTrue();
    } finally {
      Hangs.NEVER.complete(null);
    }
  }

  @EnabledIf(Outcomes.SAMPLE)
  static class Sleepers {
    static final CountDownLatch INTERRUPTED = new CountDownLatch(1);

    @InterlockTest(deadline = 1000)
    @Timeout(value = 500, unit = MILLISECONDS)
    void underJUnitsTimeout() {
      try {
        new CountDownLatch(1).await();
      } catch (InterruptedException expected) {
        INTERRUPTED.countDown();
      }
    }
  }

  @Test
  void junitsOwnTimeoutGetsTheReportToo() throws Exception {
    Throwable failure = Outcomes.of(Sleepers.class).failure("underJUnitsTimeout");
    assertThat(failure).hasStackTraceContaining("Nothing is parked at a point");
    assertThat(Sleepers.INTERRUPTED.await(20, SECONDS)).isTrue();
  }

  @EnabledIf(Outcomes.SAMPLE)
  static class OtherTimeouts {
    static final CompletableFuture<Void> NEVER = new CompletableFuture<>();
    static final AtomicInteger TORN_DOWN = new AtomicInteger();

    @InterlockTest(deadline = 1000)
    @Timeout(value = 500, unit = MILLISECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void separate() {
      NEVER.join();
    }

    @InterlockTest(deadline = 0)
    @Timeout(value = 500, unit = MILLISECONDS)
    void withNoDeadline() throws InterruptedException {
      new CountDownLatch(1).await();
    }

    @AfterEach
    void tearDown() {
      TORN_DOWN.incrementAndGet();
    }
  }

  @Test
  void onWhicheverThreadItRuns() {
    try {
      Outcomes outcomes = Outcomes.of(OtherTimeouts.class);

      for (String test : List.of("separate", "withNoDeadline")) {
        assertThat(outcomes.failure(test))
            .isInstanceOf(TimeoutException.class)
            .hasStackTraceContaining(test + " did not finish within its @Timeout.");
      }
      assertThat(OtherTimeouts.TORN_DOWN).hasValue(2);
    } finally {
      OtherTimeouts.NEVER.complete(null);
    }
  }

  @EnabledIf(Outcomes.SAMPLE)
  static class GivesUp {
    @InterlockTest
    void waitsInVain() throws Exception {
      POINT.arm();
      POINT.pass(Runnable::run).toCompletableFuture().get(1, MILLISECONDS);
    }
  }

  @Test
  void soDoesTheTestsOwnTimeOut() {
    assertThat(Outcomes.of(GivesUp.class).failure("waitsInVain"))
        .isInstanceOf(TimeoutException.class)
        .hasStackTraceContaining("1 task at gate \"late::task::before_work\"");
  }

  @InterlockTest(deadline = 1000)
  @EnabledIf(Outcomes.SAMPLE)
  static class SlowTearDown {
    @Test
    void passes() {}

    @AfterEach
    void stop() throws InterruptedException {
      new CountDownLatch(1).await();
    }
  }

  @Test
  void theParameterOverridesTheDeadlineWhichCoversTheTearDown() {
    String parameter = "interlock.junit.deadline";
    assertThat(Outcomes.of(Map.of(parameter, "200ms"), SlowTearDown.class).failure("passes"))
        .hasStackTraceContaining("SlowTearDown.stop did not finish within 200 ms");
    assertThat(Outcomes.of(Map.of(parameter, "soon"), SlowTearDown.class).failure("passes"))
        .hasMessageContainingAll(parameter, "\"soon\" is not a duration");
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class Threads {
    Thread ofJUnit;
    Thread ofSetUp;

    @RegisterExtension
    final BeforeEachCallback framework = context -> ofJUnit = Thread.currentThread();

    @BeforeEach
    void setUp() {
      ofSetUp = Thread.currentThread();
    }

    @Test
    void withADeadline() {
      assertThat(Thread.currentThread()).isSameAs(ofSetUp).isNotSameAs(ofJUnit);
    }

    @InterlockTest(deadline = 0)
    void withNone() {
      assertThat(Thread.currentThread()).isSameAs(ofSetUp).isSameAs(ofJUnit);
    }
  }

  @Test
  void aTestAndItsSetUpShareOneThread() {
    Outcomes.of(Threads.class).assertAllPassed(2);
  }
}
