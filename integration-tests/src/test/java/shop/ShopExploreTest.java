package shop;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.interlock.explore.Run;
import dev.interlock.junit.ExploreTest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

class ShopExploreTest {
  @ExploreTest
  void oneOfTwoBuyersGetsTheLastItem(Run run) {
    Shop shop = new Shop();
    CompletableFuture<Boolean> ann = buy(shop, run.executor("ann"));
    CompletableFuture<Boolean> bob = buy(shop, run.executor("bob"));
    assertNotEquals(run.await(ann), run.await(bob), "one buyer gets the tea");
  }

  private static CompletableFuture<Boolean> buy(Shop shop, Executor loop) {
    return CompletableFuture.completedFuture(loop).thenComposeAsync(shop::buy, loop);
  }
}
