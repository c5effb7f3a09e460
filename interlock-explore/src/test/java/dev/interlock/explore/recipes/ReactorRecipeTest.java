package dev.interlock.explore.recipes;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.explore.Explorer;
import dev.interlock.explore.ScheduleFailure;
import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

class ReactorRecipeTest {
  private static final YieldPoint READ = YieldPoint.of("reactor::deposit::after_read");

  static Mono<Integer> deposit(AtomicInteger balance, Scheduler loop) {
    return Mono.fromSupplier(balance::get)
        .delayUntil(seen -> Mono.fromCompletionStage(READ.pass(loop::schedule)))
        .doOnNext(seen -> balance.set(seen + 1))
        .subscribeOn(loop);
  }

  @Test
  void aGatePinsTheLostDeposit() throws Exception {
    Scheduler loop = Schedulers.newSingle("loop");
    AtomicInteger balance = new AtomicInteger();
    try (Gate gate = READ.gate().onlyPass(1).arm()) {
      CompletableFuture<Integer> first = deposit(balance, loop).toFuture();
      gate.awaitArrival(Duration.ofSeconds(60));
      deposit(balance, loop).block(Duration.ofSeconds(60));
      gate.releaseOne();
      first.get(60, SECONDS);
    } finally {
      loop.dispose();
    }
    assertEquals(1, balance.get());
  }

  @Test
  void theExplorerFindsIt() {
    ScheduleFailure failure = assertThrows(ScheduleFailure.class, () -> {
      Explorer.create().explore(run -> {
        AtomicInteger balance = new AtomicInteger();
        Scheduler loop = Schedulers.fromExecutorService(run.executor("loop"));
        run.await(Mono.when(deposit(balance, loop), deposit(balance, loop)).toFuture());
        assertEquals(2, balance.get());
      });
    });
    assertEquals("expected: <2> but was: <1>", failure.getCause().getMessage());
  }

  @Test
  void depositsInTurnPassAndDelaysAreVirtual() {
    assertTrue(Explorer.create()
        .explore(run -> {
          AtomicInteger balance = new AtomicInteger();
          Scheduler loop = Schedulers.fromExecutorService(run.executor("loop"));
          run.await(deposit(balance, loop)
              .delayElement(Duration.ofHours(1), loop)
              .then(deposit(balance, loop))
              .toFuture());
          assertEquals(2, balance.get());
        })
        .exhaustive());
  }
}
