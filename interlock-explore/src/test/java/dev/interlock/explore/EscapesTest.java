package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.testing.Await;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // The escaping work is fired and forgotten.
class EscapesTest {
  private final ExecutorService outside =
      Executors.newSingleThreadExecutor(task -> new Thread(task, "outside-1"));

  @BeforeEach
  void startThePools() throws InterruptedException {
    runOn(outside, () -> {});
    runOn(ForkJoinPool.commonPool(), () -> {});
  }

  @AfterEach
  void stopThePool() {
    outside.shutdownNow();
  }

  private static void runOn(Executor executor, Runnable task) throws InterruptedException {
    CountDownLatch done = new CountDownLatch(1);
    executor.execute(() -> {
      task.run();
      done.countDown();
    });
    assertTrue(done.await(60, SECONDS));
  }

  @Test
  void anAsyncStageWithNoExecutorEscapes() {
    assertThat(failureOf(
            run -> run.executor("loop").execute(() -> CompletableFuture.runAsync(() -> {}))))
        .hasMessageContainingAll("escapes", "common pool");
  }

  @Test
  void anEscapeIsNamedInPlaceOfTheFailureThatItCauses() {
    assertThat(failureOf(run -> {
          ForkJoinPool.commonPool().execute(() -> {});
          run.await(new CompletableFuture<>());
        }))
        .hasMessageContainingAll("escapes", "common pool");
  }

  @Test
  void anEscapeInOneScheduleOnlyIsFound() {
    assertThat(failureOf(run -> {
          AtomicBoolean early = new AtomicBoolean(true);
          run.executor("a").execute(() -> early.set(false));
          run.executor("b").execute(() -> {
            if (early.get()) {
              ForkJoinPool.commonPool().execute(() -> {});
            }
          });
        }))
        .hasMessageContainingAll("common pool", "v1,b,a,end");
  }

  @Test
  void backToBackEscapesAreEachFoundWhileEarlierTasksStillRun() {
    Semaphore never = new Semaphore(0);
    try {
      for (int i = 0; i < 3; i++) {
        assertThat(
                failureOf(run -> ForkJoinPool.commonPool().execute(never::acquireUninterruptibly)))
            .hasMessageContaining("common pool");
      }
    } finally {
      never.release(1000);
    }
  }

  @Test
  void aParallelStreamEscapesEvenIfItsCallerDoesAllTheWork() {
    for (int i = 0; i < 10; i++) {
      assertThat(failureOf(run -> IntStream.range(0, 4).parallel().forEach(each -> {})))
          .hasMessageContaining("common pool");
    }
  }

  @Test
  void aNewThreadEscapes() {
    assertThat(failureOf(run -> new Thread(() -> {}).start()))
        .hasMessageContaining("new Thread (EscapesTest.java:");
  }

  @Test
  void aTaskForAnExistingPoolEscapes() {
    assertThat(failureOf(run -> runOn(outside, () -> {})))
        .hasMessageContaining("the pool of \"outside-1\"");
  }

  @Test
  void aReplayNamesItToo() {
    assertThatThrownBy(() -> PATIENT.replay("v1,end", run -> runOn(outside, () -> {})))
        .hasMessageContaining("the pool of \"outside-1\"");
  }

  @Test
  void aTaskForASchedulerThatHasATimerEscapesAndADistantOneIsInTheResult() throws Exception {
    Thread[] worker = new Thread[1];
    ScheduledExecutorService scheduler =
        Executors.newSingleThreadScheduledExecutor(task -> worker[0] = new Thread(task, "ticking"));
    try {
      scheduler.schedule(() -> {}, 1, HOURS);
      Await.until(() -> worker[0].getState() == Thread.State.TIMED_WAITING);

      assertThat(PATIENT.explore(run -> scheduler.schedule(() -> {}, 2, HOURS)).toString())
          .contains("had a timer set");
      assertThat(failureOf(run -> runOn(scheduler, () -> {})))
          .hasMessageContaining("the pool of \"ticking\"");
    } finally {
      scheduler.shutdownNow();
    }
  }

  @Test
  void aTaskForAThreadWithAQueueOfItsOwnEscapes() {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    FutureTask<Void> loop = new FutureTask<>(() -> {
      while (true) {
        queue.take().run();
      }
    });
    Thread writer = new Thread(loop, "writer");
    writer.start();
    try {
      Await.until(() -> LockSupport.getBlocker(writer) != null);

      assertThat(failureOf(run -> runOn(queue::add, () -> {})))
          .hasMessageContaining("the pool of \"writer\"");
    } finally {
      loop.cancel(true);
    }
  }

  @Test
  void aTaskForAPoolWhoseThreadIsOnlyStartingEscapes() {
    ThreadPoolExecutor fresh = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
    Scenario scenario = run -> runOn(fresh, () -> {});
    try {
      fresh.prestartAllCoreThreads();
      assertThat(failureOf(scenario)).hasMessageContaining("the pool of");
    } finally {
      fresh.shutdownNow();
    }
  }

  @Test
  void aTaskForAWorkerThatIsSlowToWakeEscapes() throws InterruptedException {
    try (SlowQueue queue = new SlowQueue()) {
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(1, 1, 0, SECONDS, queue, task -> new Thread(task, "slow-1"));
      try {
        pool.prestartAllCoreThreads();
        queue.awaitTaker();

        assertThat(failureOf(run -> {
              if (!queue.isDelaying()) {
                pool.execute(() -> {});
              }
            }))
            .hasMessageContaining("the pool of \"slow-1\"");
      } finally {
        pool.shutdownNow();
      }
    }
  }

  @Test
  void anOutsiderThatUsesTheRunIsNamedEvenIfOutsidersAreAllowed() {
    assertThat(failureOf(PATIENT.allowOutsideThreads(), run -> {
          Executor loop = run.executor("loop");
          runOn(outside, () -> loop.execute(() -> {}));
        }))
        .hasMessageContaining(
            "the executor \"loop\" comes from the thread \"outside-1\" (EscapesTest.java:");
  }

  @Test
  void allowedOutsidersAreInTheResult() {
    assertThat(PATIENT
            .allowOutsideThreads()
            .explore(run -> runOn(outside, () -> {}))
            .toString())
        .contains("outside threads was allowed");
  }

  @Test
  void anotherTestsUseOfThePoolsIsNotBlamed() {
    AtomicBoolean once = new AtomicBoolean();
    Exploration result = PATIENT.explore(run -> {
      // Activity that does not come back with the schedule is all that a neighbour's looks like.
      if (!once.getAndSet(true)) {
        runOn(ForkJoinPool.commonPool(), () -> {});
        runOn(outside, () -> {});
      }
      twoTasks(run);
    });

    assertThat(result.schedules()).isEqualTo(2);
  }

  @Test
  void explorationsSideBySideDoNotBlameEachOthersWorkers() throws Exception {
    AtomicInteger started = new AtomicInteger();
    // Distinct stems, so that each takes the others for a pool that is not its own.
    ExecutorService tests = Executors.newFixedThreadPool(
        3, task -> new Thread(task, started.incrementAndGet() + "-runner"));
    CyclicBarrier together = new CyclicBarrier(3);
    Callable<Long> test = () -> {
      together.await(60, SECONDS);
      return PATIENT.explore(EscapesTest::twoTasks).schedules();
    };
    try {
      for (Future<Long> schedules : tests.invokeAll(List.of(test, test, test))) {
        assertThat(schedules.get()).isEqualTo(2);
      }
    } finally {
      tests.shutdownNow();
    }
  }

  private static void twoTasks(Run run) {
    run.executor("a").execute(() -> {});
    run.executor("b").execute(() -> {});
  }

  @Test
  void aThreadThatAClassStartsForItselfIsNoEscape() {
    assertThat(PATIENT.explore(run -> Housekeeping.touch()).exhaustive()).isTrue();
  }

  private static final class Housekeeping {
    static {
      new Thread(() -> {}).start();
    }

    static void touch() {}
  }
}
