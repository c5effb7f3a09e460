package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Named.named;

import dev.interlock.lock.Mutex;
import dev.interlock.point.Notify;
import dev.interlock.point.YieldPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Exceptions in the stages of futures that the scenario completes itself. */
@SuppressWarnings("FutureReturnValueIgnored") // To drop a chain is what these are about.
class PromisesTest {
  private static final YieldPoint POINT = YieldPoint.of("promise::reply::before_complete");

  private static final class Client {
    final Mutex<Map<Integer, CompletableFuture<String>>> pending =
        Mutex.of("pending", new HashMap<>());

    CompletableFuture<String> call() {
      return pending.with(calls -> calls.computeIfAbsent(1, id -> new CompletableFuture<>()));
    }

    void reply() {
      pending.with(calls -> calls.remove(1)).complete("pong");
    }
  }

  private static void boom() {
    throw new IllegalStateException("boom");
  }

  private static Named<BiConsumer<Run, Runnable>> way(
      String name, BiConsumer<Run, Runnable> starter) {
    return named(name, starter);
  }

  static List<Named<BiConsumer<Run, Runnable>>> tasks() {
    return List.of(
        way("execute", (run, work) -> run.executor("a").execute(work)),
        way("submit", (run, work) -> run.executor("a").submit(work)),
        way("schedule", (run, work) -> run.executor("a").schedule(work, 1, SECONDS)),
        way("runAsync", (run, work) -> CompletableFuture.runAsync(work, run.executor("a"))),
        way("a stage", (run, work) -> POINT.pass(run.executor("a")).thenRun(work)),
        way("a callback", (run, work) -> POINT.pass(run.executor("a"), work)),
        way("a thread", (run, work) -> run.thread("a", work::run)));
  }

  @ParameterizedTest
  @MethodSource("tasks")
  void anExceptionAfterAPromiseOrANotifyFails(BiConsumer<Run, Runnable> starter) {
    assertThat(failureOf(run -> {
          CompletableFuture<String> promise = new CompletableFuture<>();
          promise.thenRun(PromisesTest::boom);
          starter.accept(run, () -> promise.complete(""));
        }))
        .hasRootCauseMessage("boom");
    assertThat(failureOf(run -> {
          Notify changed = new Notify();
          changed.notified().thenRun(() -> {}).thenRun(PromisesTest::boom);
          starter.accept(run, changed::notifyWaiters);
        }))
        .hasRootCauseMessage("boom");
  }

  @Test
  void anAssertionFailsInItsOneScheduleAndReplays() {
    Scenario scenario = run -> {
      Client client = new Client();
      AtomicBoolean open = new AtomicBoolean(true);
      client.call().thenRun(() -> assertTrue(open.get(), "already closed"));
      run.executor("a").execute(client::reply);
      run.executor("b").execute(() -> open.set(false));
    };

    ScheduleFailure failure = failureOf(scenario);

    assertThat(failure).hasMessageContainingAll("\"a\" throws", "already closed");
    assertThrows(ScheduleFailure.class, () -> PATIENT.replay(failure.token(), scenario));
  }

  @Test
  void aStageThatTakesThePlaceOfAnotherIsSeen() {
    assertThat(failureOf(run -> {
          CompletableFuture<String> promise = new CompletableFuture<>();
          CompletableFuture<String> rival = new CompletableFuture<>();
          CompletableFuture.anyOf(promise, rival);
          Executor loop = run.executor("loop");
          loop.execute(() -> {
            rival.complete("");
            promise.thenRun(PromisesTest::boom);
          });
          loop.execute(() -> promise.complete(""));
        }))
        .hasRootCauseMessage("boom");
  }

  @Test
  void aPromiseThatAnEarlierStepPutInAFieldIsSeen() {
    assertThat(failureOf(run -> {
          Slot slot = new Slot();
          Executor loop = run.executor("loop");
          for (Runnable stage : List.<Runnable>of(() -> {}, PromisesTest::boom)) {
            loop.execute(() -> slot.renew().thenRun(stage));
            loop.execute(() -> slot.promise.complete(""));
          }
        }))
        .hasRootCauseMessage("boom");
  }

  private static final class Slot {
    CompletableFuture<String> promise;

    CompletableFuture<String> renew() {
      promise = new CompletableFuture<>();
      return promise;
    }
  }

  @Test
  void promisesTooManyToWatchAreInTheResult() {
    assertThat(PATIENT
            .explore(run -> {
              List<CompletableFuture<String>> promises =
                  Stream.generate(CompletableFuture<String>::new).limit(17).toList();
              run.executor("loop").execute(() -> promises.forEach(each -> each.complete("")));
            })
            .toString())
        .contains("only the nearest futures");
  }

  @Test
  void soDoesOneThatTheBodySetsOff() {
    assertThat(failureOf(run -> {
          Client client = new Client();
          run.executor("a")
              .execute(() -> client.call().thenAccept(reply -> assertEquals("ping", reply)));
          run.drain();
          client.reply();
        }))
        .hasMessageContaining("expected: <ping>");
  }

  @Test
  void anExceptionThatIsChosenOrDealtWithIsNoFailure() {
    assertTrue(PATIENT
        .explore(run -> {
          CompletableFuture<String> refused = new CompletableFuture<>();
          refused.thenRun(() -> {});
          CompletableFuture<String> handled = new CompletableFuture<>();
          handled.thenRun(PromisesTest::boom).exceptionally(thrown -> null);
          CompletableFuture<String> joined = new CompletableFuture<>();
          List<CompletableFuture<Void>> tails =
              new ArrayList<>(List.of(joined.thenRun(PromisesTest::boom)));
          Client client = new Client();
          CompletableFuture<Void> inBody = client.call().thenRun(PromisesTest::boom);
          run.executor("a").execute(client::call);
          run.executor("b").execute(() -> {
            refused.completeExceptionally(new AssertionError("chosen"));
            handled.complete("");
            joined.complete("");
            assertThrows(CompletionException.class, tails.remove(0)::join);
          });
          run.drain();
          client.reply();
          assertThrows(CompletionException.class, inBody::join);
        })
        .exhaustive());
  }
}
