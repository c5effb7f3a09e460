package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.point.Notify;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // To drop a future is what many of these are about.
class FailuresTest {
  private static final Explorer HASTY = PATIENT.stepTimeout(Duration.ofMillis(2500));

  private static void boom() {
    throw new IllegalStateException("boom");
  }

  @Test
  void anExceptionInATaskFails() {
    assertThat(failureOf(run -> {
          run.executor("loop").execute(FailuresTest::boom);
          run.drain();
        }))
        .hasMessageContainingAll(
            "\"loop\" throws IllegalStateException (FailuresTest.java:", "Replay token: v1,")
        .hasRootCauseMessage("boom");
  }

  @Test
  void tasksRunEvenIfTheBodyForgetsToDrain() {
    assertThat(failureOf(run -> run.executor("loop").schedule(FailuresTest::boom, 1, SECONDS)))
        .hasRootCauseMessage("boom");
  }

  @Test
  void aBodyThatCatchesEverythingHidesNothing() {
    assertThat(failureOf(run -> {
          run.executor("loop").execute(FailuresTest::boom);
          assertThrows(Throwable.class, run::drain);
        }))
        .hasRootCauseMessage("boom");
  }

  @Test
  void anExceptionInASubmittedTaskFailsUnlessSomebodyLooks() {
    assertThat(failureOf(run -> run.executor("loop").submit(FailuresTest::boom)))
        .hasMessageContaining("Nobody looks at the future");
    assertTrue(PATIENT
        .explore(run -> {
          Future<?> future = run.executor("loop").submit(FailuresTest::boom);
          assertThrows(ExecutionException.class, future::get);
        })
        .exhaustive());
  }

  @Test
  void anExceptionInADroppedAsyncStageFails() {
    assertThat(
            failureOf(run -> CompletableFuture.runAsync(FailuresTest::boom, run.executor("loop"))))
        .hasRootCauseMessage("boom");
    assertThat(failureOf(run -> CompletableFuture.runAsync(() -> {}, run.executor("a"))
            .thenRunAsync(FailuresTest::boom, run.executor("b"))))
        .hasMessageStartingWith("\"b\" throws");
  }

  @Test
  void anAssertionInAnAsyncStageFailsWhateverFollows() {
    assertThat(failureOf(
            run -> CompletableFuture.runAsync(() -> assertEquals(1, 2), run.executor("loop"))
                .exceptionally(thrown -> null)))
        .hasMessageContaining("expected: <1> but was: <2>");
  }

  @Test
  void anAsyncExceptionThatIsHandledOrInspectedIsNoFailure() {
    assertTrue(PATIENT
        .explore(run -> {
          Executor loop = run.executor("loop");
          CompletableFuture.runAsync(FailuresTest::boom, loop).exceptionally(thrown -> null);
          CompletableFuture.runAsync(FailuresTest::boom, loop)
              .whenCompleteAsync((value, thrown) -> {}, loop);
          CompletableFuture<Void> kept = CompletableFuture.runAsync(FailuresTest::boom, loop);
          run.drain();
          assertTrue(kept.isCompletedExceptionally());
        })
        .exhaustive());
  }

  /** The waiter misses the broadcast if it registers late. */
  private static CompletableFuture<Void> wakeUp(Run run) {
    Notify applied = new Notify();
    CompletableFuture<Void> woken = new CompletableFuture<>();
    run.executor("reader").execute(() -> applied.notified().thenRun(() -> woken.complete(null)));
    run.executor("writer").execute(applied::notifyWaiters);
    return woken;
  }

  @Test
  void aLostWakeUpSaysWhatWasWaiting() {
    assertThat(failureOf(run -> run.await(wakeUp(run))))
        .hasMessageContainingAll("lost wake-up", "the test waits for a future (FailuresTest.java:");
    assertThat(failureOf(run -> run.expect("the read", wakeUp(run))))
        .hasMessageContaining("the test expects \"the read\" (FailuresTest.java:");
  }

  @Test
  void anExpectedStageThatFailsIsAFailure() {
    assertThat(failureOf(run -> run.expect(
            "the read", CompletableFuture.completedFuture(1).thenRun(FailuresTest::boom))))
        .hasMessageStartingWith("\"the read\" fails with IllegalStateException");
  }

  @Test
  void joiningALostWakeUpDoesNotHangTheTest() {
    assertThat(failureOf(HASTY, run -> {
          CompletableFuture<Void> woken = wakeUp(run);
          run.drain();
          woken.get();
        }))
        .hasMessageContainingAll(
            "CompletableFuture.get (FailuresTest.java:",
            "can never complete",
            "v1,writer,reader,end");
  }

  @Test
  void aWaitWhereTheExplorerCannotSwitchIsNamed() {
    assertThat(failureOf(HASTY, run -> {
          CountDownLatch latch = new CountDownLatch(1);
          run.thread("waiter", latch::await);
          run.thread("opener", latch::countDown);
        }))
        .hasMessageContainingAll("cannot switch threads in CountDownLatch.await", "\"waiter\"");
  }

  @Test
  void anEndlessStepFails() {
    AtomicBoolean released = new AtomicBoolean();
    try {
      assertThat(failureOf(
              PATIENT.stepTimeout(Duration.ofMillis(300)),
              run -> run.executor("loop").execute(() -> {
                while (!released.get()) {
                  Thread.onSpinWait();
                }
              })))
          .hasMessageContainingAll("never goes quiet", "on one step");
    } finally {
      released.set(true);
    }
  }

  @Test
  void anEndlessChainOfTasksFailsBriefly() {
    ScheduleFailure failure = failureOf(run -> {
      bounce(run.executor("ping"), run.executor("pong"));
      run.drain();
    });

    assertThat(failure)
        .hasMessageContainingAll(
            "never goes quiet", "\"ping\" keeps running", "\"pong\" keeps running");
    assertThat(failure).hasMessageContaining("steps 1 to 2 again, 49999 times");
    assertThat(failure.getMessage().lines()).hasSizeLessThan(10);
  }

  private static void bounce(Executor here, Executor there) {
    here.execute(() -> bounce(there, here));
  }

  @Test
  void aBodyThatDiffersFromRunToRunIsNamed() {
    AtomicInteger runs = new AtomicInteger();
    assertThat(failureOf(run -> {
          run.executor("a").execute(() -> {});
          run.executor("b").execute(() -> {});
          if (runs.incrementAndGet() % 2 == 0) {
            run.executor("a").execute(() -> {});
          }
        }))
        .hasMessageContainingAll("not deterministic", "submits a task to a (FailuresTest.java:");
  }

  @Test
  void soIsOneWhoseFirstRunHasNoChoice() {
    AtomicInteger runs = new AtomicInteger();
    assertThat(failureOf(run -> {
          for (int i = runs.incrementAndGet(); i > 0; i--) {
            run.executor("lane" + i).execute(() -> {});
          }
        }))
        .hasMessageContaining("not deterministic");
  }

  @Test
  void aFailureThatDoesNotRepeatSaysSo() {
    AtomicInteger runs = new AtomicInteger();
    assertThat(failureOf(run -> assertTrue(runs.incrementAndGet() > 1)))
        .hasMessageContainingAll("expected: <true>", "not deterministic");
  }

  @Test
  void anExecutorKeptFromAnEarlierRunIsNamed() {
    AtomicReference<Executor> kept = new AtomicReference<>();
    assertThat(failureOf(run -> {
          kept.compareAndSet(null, run.executor("cached"));
          kept.get().execute(() -> {});
          run.executor("other").execute(() -> {});
        }))
        .hasMessageContaining("the executor \"cached\" of an earlier run");
  }

  @Test
  void namesStayText() {
    Scenario scenario = run -> run.executor("a,b=\n\u001b[2J é*").execute(FailuresTest::boom);
    ScheduleFailure failure = failureOf(scenario);

    assertThat(failure.getMessage()).doesNotContain("\u001b");
    assertThat(failure.token()).matches("[\\w,%]+");
    assertThrows(ScheduleFailure.class, () -> PATIENT.replay(failure.token(), scenario));
  }
}
