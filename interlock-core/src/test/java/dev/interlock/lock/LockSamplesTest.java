package dev.interlock.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.loop.EventLoop;
import dev.interlock.loop.Offload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;

/** The samples of docs/locks.md. */
class LockSamplesTest extends LockFixture {
  static final LockOrder ORDER = LockOrder.of("catalog > journal / cache");

  final RwLock<Map<String, Integer>> catalog = ORDER.rwLock("catalog", new HashMap<>());
  final Mutex<List<String>> journal = ORDER.mutex("journal", new ArrayList<>());

  void restock(String item, int count) {
    try (Guard<Map<String, Integer>> items = catalog.write()) {
      items.get().merge(item, count, Integer::sum);
      journal.run(lines -> lines.add("restocked " + item));
    }
  }

  int stock(String item) {
    return catalog.withRead(items -> items.getOrDefault(item, 0));
  }

  @Test
  void theRightOrderPassesAndTheWrongOneIsWordedAsTheManualShows() {
    restock("tea", 3);
    assertThat(stock("tea")).isEqualTo(3);
    assertThat(findings).isEmpty();
    journal.run(lines -> lines.add("tea: " + stock("tea")));
    assertThat(findings.get(0).toString())
        .startsWith(
            "order-violation: \"catalog\" is taken while \"journal\" is held, against the order")
        .endsWith("Fix: Take \"catalog\" before \"journal\", or release \"journal\" first.");
  }

  @Test
  void twoOfOneName() {
    Mutex<long[]> from = Mutex.of("account", new long[] {100});
    Mutex<long[]> to = Mutex.of("account", new long[] {0});
    long left = Mutex.withBoth(from, to, (source, target) -> {
      target[0] += 30;
      return source[0] -= 30;
    });
    assertThat(left).isEqualTo(70);
    assertThat(findings).isEmpty();
  }

  @Test
  void adoption() {
    Lock lock = Mutex.of("queue", null, LockOption.REENTRANT).asLock(); // Was: new ReentrantLock()
    Condition notEmpty = lock.newCondition();
    lock.lock();
    try {
      notEmpty.signal();
    } finally {
      lock.unlock();
    }
    assertThat(series("queue")).hasSize(1);
  }

  @Test
  void offloading() {
    ExecutorService executor = Executors.newSingleThreadExecutor();
    try (EventLoop loop = EventLoop.mark("io", executor);
        Offload blocking = Offload.create("db", 4, 1000)) {
      CompletionStage<Integer> tea = blocking.call(() -> stock("tea"), loop);
      assertThat(tea).succeedsWithin(Duration.ofSeconds(SECONDS)).isEqualTo(0);
    } finally {
      executor.shutdown();
    }
    assertThat(findings).isEmpty();
  }
}
