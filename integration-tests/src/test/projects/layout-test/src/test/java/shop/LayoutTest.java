package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.interlock.explore.Explorer;
import dev.interlock.junit.InterlockTest;
import dev.interlock.lock.Mutex;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LayoutTest {
  /** Tells the outer test how this build was laid out. */
  @InterlockTest
  void twoBuyersAreExplored() {
    System.out.println("core is a module: " + Mutex.class.getModule().isNamed());
    System.out.println("extension is a module: " + InterlockTest.class.getModule().isNamed());
    System.out.println(Test.class.getProtectionDomain().getCodeSource().getLocation());

    Explorer.create().explore(run -> {
      Shop shop = new Shop();
      CompletableFuture<Boolean> ann = shop.buy(run.executor("ann"));
      CompletableFuture<Boolean> bob = shop.buy(run.executor("bob"));
      run.drain();
      assertEquals(ann.join(), !bob.join());
    });
  }
}
