package dev.interlock.junit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.lock.LockOrder;
import dev.interlock.point.Failpoint;
import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

class ParallelTest {
  static final YieldPoint POINT = YieldPoint.of("parallel::task::before_work");
  static final Failpoint WORK = Failpoint.of("parallel::task::before_work");
  static final Executor NEW_THREAD = task -> new Thread(task).start();
  static final AtomicInteger RUNNING = new AtomicInteger();

  static volatile ExecutorService sharedPool;

  static CompletableFuture<String> task(Executor executor) {
    return CompletableFuture.supplyAsync(() -> POINT.pass(executor), executor)
        .thenCompose(passed -> passed)
        .thenApplyAsync(unused -> WORK.hit(text -> text).orElse("untouched"), executor);
  }

  static void pinOwnTask(String id, Executor executor, CyclicBarrier others) throws Exception {
    Gate gate = POINT.arm();
    WORK.configure("return(" + id + ")");
    others.await(20, SECONDS);
    CompletableFuture<String> task = task(executor);
    gate.awaitArrival(Duration.ofSeconds(20));
    others.await(20, SECONDS);
    assertThat(gate.arrivals()).isOne();
    gate.releaseOne();
    assertThat(task.get(20, SECONDS)).isEqualTo(id);
  }

  @InterlockTest(ownThreads = true)
  @EnabledIf(Outcomes.SAMPLE)
  static class SideBySide {
    static final CyclicBarrier ALL = new CyclicBarrier(4);

    @Test
    void first() throws Exception {
      pinOwnTask("first", NEW_THREAD, ALL);
    }

    @Test
    void second() throws Exception {
      pinOwnTask("second", NEW_THREAD, ALL);
    }

    @Test
    void armsNothing() throws Exception {
      ALL.await(20, SECONDS);
      assertThat(task(NEW_THREAD).get(20, SECONDS)).isEqualTo("untouched");
      ALL.await(20, SECONDS);
    }

    @Test
    void breaksAnOrder() throws Exception {
      ALL.await(20, SECONDS);
      FindingsTest.breakOrderOn(
          NEW_THREAD, LockOrder.of("parallel_outer > parallel_inner"), "parallel");
      ALL.await(20, SECONDS);
    }
  }

  @Test
  void testsWithTheirOwnThreadsOverlapAndSeeNothingOfEachOther() {
    Outcomes outcomes = Outcomes.of(Outcomes.PARALLEL, SideBySide.class);
    outcomes.assertPassed("first", "second", "armsNothing");
    assertThat(outcomes.failure("breaksAnOrder")).hasMessageStartingWith("order-violation");
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class OnASharedPool {
    @RepeatedTest(value = 20, name = "arms {currentRepetition}")
    void arms(RepetitionInfo info) throws Exception {
      assertThat(RUNNING.incrementAndGet()).isOne();
      pinOwnTask("run" + info.getCurrentRepetition(), sharedPool, new CyclicBarrier(1));
      assertThat(RUNNING.decrementAndGet()).isZero();
    }
  }

  @EnabledIf(Outcomes.SAMPLE)
  static class NotAnnotated {
    @RepeatedTest(value = 20, name = "passes {currentRepetition}")
    void passes() throws Exception {
      assertThat(RUNNING).hasValue(0);
      assertThat(task(sharedPool).get(20, SECONDS)).isEqualTo("untouched");
    }
  }

  @Test
  void testsThatMayShareThreadsTakeTurnsEvenWithTestsThatAreNotAnnotated() {
    sharedPool = Executors.newFixedThreadPool(2);
    try {
      Outcomes.of(Outcomes.PARALLEL, OnASharedPool.class, NotAnnotated.class).assertAllPassed(40);
    } finally {
      sharedPool.shutdownNow();
    }
  }

  @InterlockTest(ownThreads = true)
  @EnabledIf(Outcomes.SAMPLE)
  static class OnTheCommonPool {
    static void passOnCommonPool(YieldPoint point) throws Exception {
      CompletableFuture<Object> passed = new CompletableFuture<>();
      ForkJoinPool.commonPool().execute(() -> passed.complete(point.pass(Runnable::run)));
      passed.get(20, SECONDS);
    }

    @Test
    void unattributed() throws Exception {
      POINT.arm();
      passOnCommonPool(POINT);
    }

    @Test
    void attributedByInstance() throws Exception {
      YieldPoint mine = POINT.forInstance(this);
      mine.arm();
      passOnCommonPool(mine);
    }
  }

  @Test
  void aWrongClaimToOwnThreadsIsNamed() {
    Outcomes outcomes = Outcomes.of(OnTheCommonPool.class);
    assertThat(outcomes.failure("unattributed"))
        .hasMessageContainingAll("commonPool", "remove ownThreads");
    outcomes.assertPassed("attributedByInstance");
  }
}
