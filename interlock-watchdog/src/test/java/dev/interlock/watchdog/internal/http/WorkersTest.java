package dev.interlock.watchdog.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.watchdog.internal.Crew;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void aBurstEndsNoExchangeThatHasOnlyJustBegun() throws Exception {
    Workers workers = new Workers(new Crew(), Duration.ofMinutes(5));
    CompletableFuture<Long> firstEnded = new CompletableFuture<>();
    long start = System.nanoTime();
    try {
      for (int i = 0; i <= Workers.MAX_OPEN; i++) {
        workers.execute(() -> {
          try {
            boolean unused = new CountDownLatch(1).await(5, TimeUnit.MINUTES);
          } catch (InterruptedException ended) {
            firstEnded.complete(System.nanoTime());
          }
        });
      }

      assertThat(firstEnded.get(1, TimeUnit.MINUTES) - start)
          .isGreaterThanOrEqualTo(Workers.GRACE_NANOS);
    } finally {
      workers.stop();
    }
  }
}
