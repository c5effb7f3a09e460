package dev.interlock.internal.point;

import dev.interlock.internal.Registration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The control requests being answered, so that arming a {@code panic} cannot cut off its reply. */
final class Replies {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final Map<Object, CompletableFuture<?>> OPEN = new ConcurrentHashMap<>();

  private Replies() {}

  static Registration begin() {
    CompletableFuture<?> flushed = new CompletableFuture<>();
    Object key = new Object();
    OPEN.put(key, flushed);
    return () -> {
      OPEN.remove(key);
      flushed.complete(null);
    };
  }

  /** Waits for the replies that are open now, but not for a client that has stopped reading. */
  static void awaitFlushed() {
    if (!OPEN.isEmpty()) {
      CompletableFuture<?> all =
          CompletableFuture.allOf(OPEN.values().toArray(CompletableFuture<?>[]::new));
      Waits.atSite(all, PATIENCE_NANOS, () -> "a reply to a control request");
    }
  }
}
