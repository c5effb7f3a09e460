package dev.interlock.junit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Kind;
import dev.interlock.lock.LockOrder;
import dev.interlock.lock.LockOrderException;
import dev.interlock.lock.Mutex;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

class FindingsTest {
  static final LockOrder ORDER = LockOrder.of("found_outer > found_inner");
  static final ExecutorService OLDER_THREAD = Executors.newSingleThreadExecutor();
  static Outcomes outcomes;

  /** Returns whether the lock threw, which the thread swallows. */
  static boolean breakOrderOn(Executor executor, LockOrder order, String prefix) throws Exception {
    Mutex<String> outer = order.mutex(prefix + "_outer", "");
    Mutex<String> inner = order.mutex(prefix + "_inner", "");
    return CompletableFuture.runAsync(() -> inner.run(held -> outer.with(String::length)), executor)
        .handle(
            (done, failure) -> failure != null && failure.getCause() instanceof LockOrderException)
        .get(20, SECONDS);
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class Sample {
    @Test
    void swallows() throws Exception {
      assertThat(breakOrderOn(OLDER_THREAD, ORDER, "found")).isTrue();
    }

    @Test
    void swallowsTheSameAgain() throws Exception {
      swallows();
    }

    @Test
    void expects(ExpectedFindings findings) throws Exception {
      swallows();
      assertThat(findings.await(Kind.ORDER_VIOLATION, Duration.ofSeconds(20)).summary())
          .contains("found_outer");
      assertThat(findings.all()).hasSize(1);
    }

    @Test
    void expectsAnotherKind(ExpectedFindings findings) throws Exception {
      findings.expect(Kind.REENTRY);
      swallows();
    }

    @Test
    void awaitsInVain(ExpectedFindings findings) throws Exception {
      findings.await(Kind.DEADLOCK, Duration.ZERO);
    }

    @Test
    void leaksALock() {
      Mutex.of("found_leaked", "").asLock().lock();
    }

    @Test
    void behaves() {
      ORDER
          .mutex("found_outer", "")
          .run(held -> ORDER.mutex("found_inner", "").with(String::length));
    }
  }

  @BeforeAll
  static void run() throws Exception {
    OLDER_THREAD.submit(() -> {}).get(20, SECONDS);
    outcomes = Outcomes.of(Sample.class);
  }

  @AfterAll
  static void stop() {
    OLDER_THREAD.shutdownNow();
  }

  @Test
  void aFindingOnAnyThreadFailsEachTestThatCausesIt() {
    assertThat(outcomes.failure("swallows")).hasMessageStartingWith("order-violation");
    assertThat(outcomes.failure("swallowsTheSameAgain")).hasMessageStartingWith("order-violation");
    outcomes.assertPassed("behaves");
  }

  @Test
  void anExpectedFindingPassesAndMustHappen() {
    outcomes.assertPassed("expects");
    assertThat(outcomes.failure("expectsAnotherKind"))
        .hasMessageContainingAll("order-violation", "Expected a finding of kind reentry");
    assertThat(outcomes.failure("awaitsInVain")).hasMessageContaining("kind deadlock");
  }

  @Test
  void aLockThatTheTestKeepsFailsIt() {
    assertThat(outcomes.failure("leaksALock"))
        .hasMessageContainingAll("abandoned-lock", "\"found_leaked\"", "leaksALock");
  }

  @Test
  void locksAreLenientAgainAfterwards() throws Exception {
    assertThat(breakOrderOn(OLDER_THREAD, ORDER, "found")).isFalse();
  }
}
