package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // The run itself reports what these futures hold.
class TimeTest {
  private static long passing(Scenario scenario) {
    Exploration result = PATIENT.explore(scenario);
    assertTrue(result.exhaustive());
    return result.schedules();
  }

  @Test
  void anHourCostsNothingAndTheClockAgrees() {
    passing(run -> {
      Instant start = run.clock().instant();
      ScheduledFuture<Instant> fired =
          run.executor("timer").schedule(run.clock()::instant, 1, HOURS);
      assertEquals(60 * 60, fired.getDelay(SECONDS));
      assertEquals(start.plus(Duration.ofHours(1)), fired.get());
      assertEquals(HOURS.toNanos(1), run.nanoTime());
    });
  }

  @Test
  void onlyTimersOfOneInstantRace() {
    assertEquals(2, passing(run -> {
      run.executor("a").schedule(() -> {}, 1, SECONDS);
      run.executor("b").schedule(() -> {}, 1, SECONDS);
      run.executor("c").schedule(() -> {}, 2, SECONDS);
      run.executor("d").schedule(() -> {}, Long.MAX_VALUE, DAYS);
    }));
  }

  @Test
  void periodicTimersKeepTheirRateOrTheirDelay() {
    passing(run -> {
      List<Long> rate = new ArrayList<>();
      List<Long> delay = new ArrayList<>();
      ScheduledFuture<?> first =
          run.executor("rate").scheduleAtFixedRate(() -> work(run, rate), 0, 3, SECONDS);
      run.sleep(Duration.ofSeconds(8));
      first.cancel(false);
      run.executor("delay").scheduleWithFixedDelay(() -> work(run, delay), 0, 3, SECONDS);
      run.sleep(Duration.ofSeconds(10));
      assertEquals(List.of(0L, 3L, 6L), rate);
      assertEquals(List.of(8L, 12L, 16L), delay);
    });
  }

  private static void work(Run run, List<Long> starts) {
    starts.add(Duration.ofNanos(run.nanoTime()).toSeconds());
    run.sleep(Duration.ofSeconds(1));
  }

  @Test
  void drainingAPeriodicTimerNeverEnds() {
    assertThat(failureOf(PATIENT.maxSteps(100), run -> {
          run.executor("ticker").scheduleAtFixedRate(() -> {}, 1, 1, SECONDS);
          run.drain();
        }))
        .hasMessageContainingAll(
            "never goes quiet", "1m40s", "\"ticker\" has a periodic timer (TimeTest.java:");
  }

  @Test
  void aTimedAwaitEndsAmongPeriodicTimers() {
    assertThat(failureOf(run -> {
          run.executor("ticker").scheduleAtFixedRate(() -> {}, 1, 1, SECONDS);
          run.await(new CompletableFuture<>(), Duration.ofSeconds(3));
        }))
        .hasMessageContaining("not complete after 3s of virtual time");
  }

  @Test
  void aTimeOutRacesWithWorkOnlyWithinTheLag() {
    Scenario scenario = run -> {
      CompletableFuture<String> reply = new CompletableFuture<>();
      run.executor("timer").schedule(() -> reply.complete("timed out"), 5, SECONDS);
      run.executor("server").execute(() -> reply.complete("answered"));
      assertEquals("answered", run.await(reply));
    };
    Explorer slow = PATIENT.lag(Duration.ofSeconds(5));

    assertTrue(PATIENT.lag(Duration.ofSeconds(4)).explore(scenario).exhaustive());
    ScheduleFailure failure = failureOf(slow, scenario);
    assertThat(failure).hasMessageContainingAll("timed out", "at 5s");
    assertThrows(ScheduleFailure.class, () -> slow.replay(failure.token(), scenario));
  }

  @Test
  void byDefaultAQuickTimerRacesWithWork() {
    assertThat(failureOf(run -> {
          List<String> order = new ArrayList<>();
          run.executor("timer").schedule(() -> order.add("tick"), 2, MILLISECONDS);
          run.executor("worker").execute(() -> order.add("work"));
          run.drain();
          assertEquals(List.of("work", "tick"), order);
        }))
        .hasMessageContainingAll("with 1 pre-emption", "time passes");
  }

  @Test
  void futuresTimeOutInVirtualTime() {
    passing(run -> {
      Future<String> late = run.executor("timer").schedule(() -> "late", 2, HOURS);
      assertThrows(TimeoutException.class, () -> late.get(1, HOURS));
      assertEquals("late", late.get(1, HOURS));
    });
  }

  @Test
  void shutdownFinishesDelayedTasksAndStopsPeriodicOnes() {
    passing(run -> {
      ScheduledExecutorService executor = run.executor("timer");
      Future<?> once = executor.schedule(() -> {}, 2, SECONDS);
      Future<?> periodic = executor.scheduleAtFixedRate(() -> {}, 1, 1, SECONDS);
      executor.shutdown();
      assertThrows(RejectedExecutionException.class, () -> executor.execute(() -> {}));
      assertFalse(executor.awaitTermination(1, SECONDS));
      assertTrue(executor.awaitTermination(1, HOURS));
      assertTrue(once.isDone() && !once.isCancelled() && periodic.isCancelled());
    });
  }

  @Test
  void shutdownNowDropsTasksAndInterruptsAWaitingOne() {
    passing(run -> {
      ScheduledExecutorService executor = run.executor("worker");
      Future<?> never = run.executor("timer").schedule(() -> {}, 1, DAYS);
      Future<?> waiter =
          executor.submit(() -> assertThrows(InterruptedException.class, never::get));
      executor.execute(() -> {});
      executor.schedule(() -> {}, 1, HOURS);
      run.sleep(Duration.ofSeconds(1));
      assertEquals(2, executor.shutdownNow().size());
      waiter.get(1, SECONDS);
      assertTrue(executor.isTerminated());
    });
  }

  @Test
  void invokesAllOrAny() {
    Callable<Integer> failing = () -> {
      throw new IllegalStateException();
    };
    assertEquals(4, passing(run -> {
      ScheduledExecutorService pool = run.pool("pool", 2);
      assertEquals(
          2, pool.invokeAll(List.<Callable<Integer>>of(() -> 1, () -> 2)).get(1).get());
      assertEquals(3, pool.invokeAny(List.of(failing, () -> 3)));
    }));
  }
}
