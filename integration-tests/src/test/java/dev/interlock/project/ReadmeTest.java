package dev.interlock.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.junit.InterlockTest;
import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;

/** The race on the README's first screen. */
class ReadmeTest {
  private final ExecutorService loop = Executors.newSingleThreadExecutor();

  static class Shop {
    static final YieldPoint CHECKED = YieldPoint.of("shop::buy::after_check_before_take");
    final AtomicInteger stock = new AtomicInteger(1);

    CompletableFuture<Integer> buy(Executor loop) {
      int wanted = stock.get() > 0 ? 1 : 0;
      return CHECKED
          .pass(loop)
          .thenApply(resumed -> stock.addAndGet(-wanted))
          .toCompletableFuture();
    }
  }

  @InterlockTest
  void twoBuyersGetTheLastItem() throws Exception {
    Shop shop = new Shop();
    try (Gate gate = Shop.CHECKED.arm()) {
      CompletableFuture<?> both = CompletableFuture.allOf(shop.buy(loop), shop.buy(loop));
      gate.awaitArrival(2, Duration.ofSeconds(5)); // Both have checked, and neither has taken.
      gate.releaseAll();
      both.join();
    }
    assertThat(shop.stock.get()).isEqualTo(-1); // Oversold, on every run.
  }

  @AfterEach
  void stop() {
    loop.shutdownNow();
  }
}
