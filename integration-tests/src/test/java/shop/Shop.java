package shop;

import dev.interlock.lock.LockOption;
import dev.interlock.lock.LockOrder;
import dev.interlock.lock.Mutex;
import dev.interlock.point.YieldPoint;
import dev.interlock.watchdog.Watchdog;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

public class Shop {
  static final LockOrder ORDER = LockOrder.of("shelf > till");
  static final YieldPoint CHECKED = YieldPoint.of("shop::buy::after_check_before_take");

  /** Holds the items that nobody has bought. */
  final Mutex<Queue<String>> shelf =
      ORDER.mutex("shelf", new ArrayDeque<>(List.of("tea")), LockOption.BRIEF);

  CompletableFuture<Boolean> buy(Executor loop) {
    if (shelf.with(Queue::isEmpty)) {
      return CompletableFuture.completedFuture(false);
    }
    return CHECKED.pass(loop).thenApply(resumed -> take()).toCompletableFuture();
  }

  private boolean take() {
    return shelf.with(Queue::poll) != null; // Somebody may have been quicker.
  }

  public static void main(String[] args) throws IOException {
    try (Watchdog dog = Watchdog.builder().start()) {
      System.out.println("health: http://localhost:" + dog.port() + "/v1/health");
      System.in.read(); // Until Enter.
    }
  }
}
