package dev.interlock.explore.recipes;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.interlock.explore.Explorer;
import dev.interlock.explore.ScheduleFailure;
import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FutureRecipeTest {
  private static final YieldPoint READ = YieldPoint.of("futures::deposit::after_read");

  static CompletableFuture<Void> deposit(AtomicInteger balance, Executor loop) {
    return READ.after(CompletableFuture.supplyAsync(balance::get, loop), loop)
        .thenAccept(seen -> balance.set(seen + 1))
        .toCompletableFuture();
  }

  @Test
  void aGatePinsTheLostDeposit() throws Exception {
    ExecutorService loop = Executors.newSingleThreadExecutor();
    AtomicInteger balance = new AtomicInteger();
    try (Gate gate = READ.gate().onlyPass(1).arm()) {
      CompletableFuture<Void> first = deposit(balance, loop);
      gate.awaitArrival(Duration.ofSeconds(60));
      deposit(balance, loop).get(60, SECONDS);
      gate.releaseOne();
      first.get(60, SECONDS);
    } finally {
      loop.shutdownNow();
    }
    assertEquals(1, balance.get());
  }

  @Test
  void theExplorerFindsIt() {
    ScheduleFailure failure = assertThrows(ScheduleFailure.class, () -> {
      Explorer.create().explore(run -> {
        AtomicInteger balance = new AtomicInteger();
        Executor loop = run.executor("loop");
        run.await(CompletableFuture.allOf(deposit(balance, loop), deposit(balance, loop)));
        assertEquals(2, balance.get());
      });
    });
    assertEquals("expected: <2> but was: <1>", failure.getCause().getMessage());
  }
}
