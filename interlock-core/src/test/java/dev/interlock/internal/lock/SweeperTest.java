package dev.interlock.internal.lock;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class SweeperTest {
  private static final int THREADS = Holders.LARGE + 100;

  private final CountDownLatch recorded = new CountDownLatch(THREADS);
  private final CountDownLatch done = new CountDownLatch(1);

  /** A container may interrupt every thread, and one that cannot park would take a whole core. */
  @Test
  void anInterruptedSweeperEnds() throws InterruptedException {
    List<Thread> crowd = new ArrayList<>();
    try {
      while (crowd.size() < THREADS) {
        Thread thread = new Thread(this::keepARecord);
        thread.start();
        crowd.add(thread);
      }
      assertThat(recorded.await(2, MINUTES)).isTrue();
      Thread sweeper = Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> thread.getName().startsWith("interlock-sweeper"))
          .findAny()
          .orElseThrow();

      sweeper.interrupt();
      sweeper.join(20_000);

      assertThat(sweeper.isAlive()).isFalse();
    } finally {
      done.countDown();
      for (Thread thread : crowd) {
        thread.join(60_000);
      }
    }
  }

  private void keepARecord() {
    Holders.current();
    recorded.countDown();
    try {
      assertThat(done.await(5, MINUTES)).isTrue();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
