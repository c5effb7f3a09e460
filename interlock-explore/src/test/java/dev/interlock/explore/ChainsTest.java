package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static java.util.concurrent.CompletableFuture.runAsync;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.point.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Exceptions in the later stages of a chain. */
@SuppressWarnings("FutureReturnValueIgnored") // To drop a chain is what these are about.
class ChainsTest {
  private static final YieldPoint POINT = YieldPoint.of("chain::step::before_check");

  private static void boom() {
    throw new IllegalStateException("boom");
  }

  private static void nothing() {}

  @Test
  void anAssertionAfterAPointFailsInItsOneScheduleAndReplays() {
    Scenario scenario = run -> {
      AtomicBoolean closed = new AtomicBoolean();
      POINT.pass(run.executor("a")).thenRun(() -> assertTrue(closed.get(), "still open"));
      run.executor("b").execute(() -> closed.set(true));
    };
    ScheduleFailure failure = failureOf(scenario);

    assertThat(failure).hasMessageContainingAll("\"a\" throws", "still open");
    assertThrows(ScheduleFailure.class, () -> PATIENT.replay(failure.token(), scenario));
  }

  @Test
  void anExceptionAnywhereInADroppedChainFails() {
    List<Scenario> scenarios = List.of(
        run -> POINT.pass(run.executor("a")).thenRun(ChainsTest::boom),
        run -> POINT
            .after(runAsync(ChainsTest::nothing, run.executor("a")), run.executor("b"))
            .thenRun(ChainsTest::boom),
        run -> runAsync(ChainsTest::nothing, run.executor("a")).thenRun(ChainsTest::boom),
        run -> runAsync(ChainsTest::boom, run.executor("a")).thenRun(ChainsTest::nothing),
        run -> runAsync(ChainsTest::nothing, run.executor("a"))
            .whenComplete((value, thrown) -> boom()),
        run -> runAsync(ChainsTest::nothing, run.executor("a"))
            .thenCompose(value -> POINT.pass(run.executor("b")))
            .thenRun(ChainsTest::boom)
            .thenRun(ChainsTest::nothing),
        run -> CompletableFuture.allOf(
                runAsync(ChainsTest::nothing, run.executor("a")),
                runAsync(ChainsTest::nothing, run.executor("a")))
            .thenRun(ChainsTest::boom));

    assertThat(scenarios)
        .allSatisfy(scenario -> assertThat(failureOf(scenario)).hasRootCauseMessage("boom"));
  }

  @Test
  void anExceptionThatSomeBranchDealsWithIsNoFailure() {
    assertTrue(PATIENT
        .explore(run -> {
          Executor loop = run.executor("loop");
          POINT.pass(loop).thenRun(ChainsTest::boom).whenComplete((value, thrown) -> {});
          runAsync(ChainsTest::nothing, loop)
              .thenRun(ChainsTest::boom)
              .handleAsync((value, thrown) -> null, loop);
          branch(runAsync(ChainsTest::boom, loop));
          CompletableFuture<Void> kept = runAsync(ChainsTest::boom, loop);
          kept.thenRun(ChainsTest::nothing);
          assertThrows(
              CompletionException.class,
              () -> run.await(POINT.pass(loop).thenRun(ChainsTest::boom)));
          assertTrue(kept.isCompletedExceptionally());
        })
        .exhaustive());
  }

  @Test
  void aFutureThatIsKeptDoesNotExcuseOneThatIsDroppedWithTheSameException() {
    assertThat(failureOf(run -> {
          Executor loop = run.executor("loop");
          CompletableFuture<Void> kept = runAsync(ChainsTest::boom, loop);
          runAsync(ChainsTest::boom, loop);
          run.drain();
          assertTrue(kept.isCompletedExceptionally());
        }))
        .hasRootCauseMessage("boom");
  }

  @Test
  void aLaterStageIsCheckedInEveryRunOfALongSearch() {
    AtomicInteger runs = new AtomicInteger();
    Scenario scenario = run -> {
      boolean fails = runs.incrementAndGet() == 2003;
      List.of("a", "b", "c", "d", "e", "f", "g")
          .forEach(name -> POINT.pass(run.executor(name)).thenRun(() -> assertTrue(!fails)));
    };

    assertThat(failureOf(PATIENT.maxSchedules(2100), scenario)).hasMessageContaining("throws");
  }

  @Test
  void aChainTooLongToFollowIsInTheResult() {
    assertThat(PATIENT
            .explore(run -> {
              CompletableFuture<Void> tail = runAsync(ChainsTest::nothing, run.executor("a"));
              for (int i = 0; i < 100; i++) {
                tail = tail.thenRun(ChainsTest::nothing);
              }
            })
            .toString())
        .contains("only in part");
  }

  private static void branch(CompletableFuture<Void> source) {
    source.thenRun(ChainsTest::nothing);
    source.exceptionally(thrown -> null);
  }

  @Test
  void stagesRunOnceAndInTheirUsualOrder() {
    List<Integer> usual = new ArrayList<>();
    CompletableFuture<Void> plain = new CompletableFuture<>();
    fanOut(plain, usual);
    plain.complete(null);

    PATIENT.explore(run -> {
      List<Integer> log = new ArrayList<>();
      fanOut(runAsync(ChainsTest::nothing, run.executor("loop")), log);
      run.drain();
      assertEquals(usual, log);
    });
  }

  private static void fanOut(CompletableFuture<Void> source, List<Integer> log) {
    for (int i = 1; i <= 5; i++) {
      int branch = i;
      source.thenRun(() -> log.add(branch)).thenRun(() -> log.add(-branch));
    }
  }
}
