package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.loop.EventLoop;
import dev.interlock.loop.Offload;
import dev.interlock.point.YieldPoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;

class ThreadsTest {
  private static final YieldPoint CHECKED = YieldPoint.of("seats::book::after_check");

  static void lastSeat(Run run) {
    Mutex<List<String>> seats = Mutex.of("seats", new ArrayList<>());
    for (String name : List.of("ann", "bob")) {
      run.thread(name, () -> {
        if (seats.with(List::isEmpty)) {
          seats.run(taken -> taken.add(name));
        }
      });
    }
    run.drain();
    assertEquals(1, seats.with(List::copyOf).size());
  }

  @Test
  void findsCheckThenActBetweenTwoHolds() {
    ScheduleFailure failure = failureOf(ThreadsTest::lastSeat);

    assertThat(failure)
        .hasMessageContainingAll("with 1 pre-emption:", "reaches lock seats (ThreadsTest.java:");
    assertThat(failure.getMessage()).doesNotContain("To pin");
    for (int i = 0; i < 1000; i++) {
      assertEquals(
          failure.token(),
          assertThrows(
                  ScheduleFailure.class,
                  () -> PATIENT.replay(failure.token(), ThreadsTest::lastSeat))
              .token());
    }
  }

  @Test
  void blockingPointsInterleaveThreadsAndTasksAlike() {
    Set<List<String>> orders = new HashSet<>();
    Exploration result = PATIENT.explore(run -> {
      List<String> log = new ArrayList<>();
      run.thread("t", () -> twoSteps(log, "t"));
      run.executor("a").execute(() -> twoSteps(log, "a"));
      run.executor("b").execute(() -> twoSteps(log, "b"));
      run.drain();
      orders.add(log);
    });

    assertThat(orders).hasSize(90);
    assertThat(result.schedules()).isEqualTo(90);
  }

  @Test
  void aSerialExecutorRunsNothingElseWhileItsTaskIsBlocked() {
    assertThat(PATIENT
            .explore(run -> {
              List<String> log = new ArrayList<>();
              run.executor("a").execute(() -> twoSteps(log, "first"));
              run.executor("a").execute(() -> twoSteps(log, "second"));
            })
            .schedules())
        .isOne();
  }

  private static void twoSteps(List<String> log, String name) {
    log.add(name);
    CHECKED.block();
    log.add(name);
  }

  @Test
  void aRaceAtABlockingPointCanBePinned() {
    assertThat(failureOf(run -> {
          AtomicInteger seats = new AtomicInteger(1);
          for (String name : List.of("ann", "bob")) {
            run.thread(name, () -> {
              if (seats.get() > 0) {
                CHECKED.block();
                assertEquals(0, seats.decrementAndGet());
              }
            });
          }
        }))
        .hasMessageContainingAll("Gate.at(\"seats::book::after_check\")", "run -> scenario(run)");
  }

  @Test
  void locksTakenInBothOrdersAreAFinding() {
    Scenario scenario = run -> {
      Mutex<Object> left = Mutex.of("explored_left", new Object());
      Mutex<Object> right = Mutex.of("explored_right", new Object());
      run.thread("one", () -> left.run(held -> right.run(inner -> {})));
      run.thread("two", () -> right.run(held -> left.run(inner -> {})));
    };
    ScheduleFailure failure = failureOf(scenario);

    assertThat(failure)
        .hasMessageContainingAll("order-violation", "explored_left", "Thread \"two\"");
    assertThat(failure.getMessage()).doesNotContain("not deterministic", "explore.internal");
    // Without the first thread, the token would do nothing in a process that has not learned the
    // order.
    assertThat(failure.token()).isEqualTo("v1,one,two,end");
    assertThrows(ScheduleFailure.class, () -> PATIENT.replay(failure.token(), scenario));
  }

  @Test
  void aDeadlockThroughAFutureSaysWhoWaitsForWhat() {
    assertThat(failureOf(run -> {
          Mutex<Object> state = Mutex.of("explored_state", new Object());
          CompletableFuture<Void> flushed = new CompletableFuture<>();
          run.thread("flusher", () -> state.run(held -> flushed.complete(null)));
          run.thread("closer", () -> state.run(held -> run.await(flushed)));
        }))
        .hasMessageContainingAll(
            "\"flusher\" waits for", "explored_state", "\"closer\" waits for a future");
  }

  @Test
  void aMissedSignalIsALostWakeUp() {
    assertThat(failureOf(run -> {
          Lock lock = Mutex.of("explored_queue", new Object()).asLock();
          Condition filled = lock.newCondition();
          run.thread("consumer", () -> locked(lock, filled::await));
          run.thread("producer", () -> locked(lock, filled::signal));
        }))
        .hasMessageContainingAll("lost wake-up", "\"consumer\" waits for");
  }

  private static void locked(Lock lock, Run.Action action) throws Exception {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  @Test
  void aTimedLockTimesOutInVirtualTimeWhileTheBodyHoldsIt() {
    assertTrue(PATIENT
        .explore(run -> {
          Mutex<Object> mutex = Mutex.of("explored_held", new Object());
          try (Guard<Object> held = mutex.lock()) {
            assertTrue(run.executor("a")
                .submit(() -> mutex.tryLock(Duration.ofHours(1)).isEmpty())
                .get());
          }
          assertEquals(Duration.ofHours(1).toNanos(), run.nanoTime());
        })
        .exhaustive());
  }

  @Test
  void theBodyCanWakeATaskThatItHasLeftWaiting() {
    assertThat(PATIENT
            .explore(run -> {
              CompletableFuture<Void> go = new CompletableFuture<>();
              run.executor("a").execute(() -> run.await(go));
              run.executor("b").execute(() -> {});
              run.drain();
              go.complete(null);
            })
            .schedules())
        .isEqualTo(2);
  }

  @Test
  @SuppressWarnings("MustBeClosedChecker") // The leak is the point.
  void aTaskThatEndsWithALockHeldFails() {
    assertThat(failureOf(
            run -> run.executor("a").execute(Mutex.of("explored_leak", new Object())::lock)))
        .hasMessageContaining("explored_leak")
        .message()
        .doesNotContain("not deterministic");
  }

  @Test
  void aMonitorHeldAcrossASwitchIsNoFailureAndIsInTheResult() {
    Exploration result = PATIENT.explore(run -> {
      List<String> log = new ArrayList<>();
      for (String name : List.of("a", "b")) {
        run.executor(name).execute(() -> {
          synchronized (log) {
            twoSteps(log, name);
          }
        });
      }
    });

    assertThat(result.schedules()).isEqualTo(2);
    assertThat(result.exhaustive()).isFalse();
    assertThat(result.toString()).contains("2 more were given up");
  }

  @Test
  void anEventLoopsRulesApplyToItsOwnTasksOnly() {
    assertTrue(PATIENT
        .explore(run -> {
          Mutex<Object> db = Mutex.of("explored_db", new Object());
          Executor loop = EventLoop.mark("io", run.executor("loop"));
          Offload offload = Offload.on("db", run.pool("db", 2), 10);
          loop.execute(() -> run.expect("the query", offload.call(() -> db.with(held -> 1), loop)));
        })
        .exhaustive());
    assertThat(failureOf(run -> EventLoop.mark("io", run.executor("loop"))
            .execute(() -> Mutex.of("explored_db", new Object()).run(held -> {}))))
        .hasMessageContaining("blocked-loop");
  }
}
