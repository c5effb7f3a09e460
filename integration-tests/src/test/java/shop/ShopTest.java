package shop;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.junit.InterlockTest;
import dev.interlock.point.Gate;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

class ShopTest {
  @InterlockTest
  void theLastItemIsSoldOnce() throws InterruptedException {
    Shop shop = new Shop();
    Executor loop = Runnable::run;
    try (Gate gate = Shop.CHECKED.arm()) {
      CompletableFuture<Boolean> ann = shop.buy(loop);
      CompletableFuture<Boolean> bob = shop.buy(loop);
      gate.awaitArrival(2, Duration.ofSeconds(5)); // Both have seen the tea, and neither has it.
      gate.releaseOne();
      assertTrue(ann.join(), "Ann gets the tea");
      gate.releaseOne();
      assertFalse(bob.join(), "Bob gets none");
    }
  }
}
