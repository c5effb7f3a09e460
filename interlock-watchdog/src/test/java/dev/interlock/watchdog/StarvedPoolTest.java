package dev.interlock.watchdog;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Without the agent, and with no lock, loop or heartbeat behind the pool. */
class StarvedPoolTest {
  private final Registration logging = Log.redirect((level, message) -> {});
  private final List<ExecutorService> pools = new ArrayList<>();

  @AfterEach
  void close() throws InterruptedException {
    for (ExecutorService pool : pools) {
      pool.shutdownNow();
      assertThat(pool.awaitTermination(60, TimeUnit.SECONDS)).isTrue();
    }
    logging.close();
  }

  @Test
  void isProvenWhereTheJdksFieldsCanBeRead() throws Exception {
    starve(pool("nested", worker -> worker));
    assertThat(firstFinding().kind())
        .isEqualTo(Runtime.version().feature() < 24 ? Kind.STARVATION : Kind.STALL);
  }

  @Test
  void isAStallWhereOnlyItsStacksShowIt() throws Exception {
    starve(pool("hidden", StarvedPoolTest::wrapped));
    assertThat(firstFinding().summary())
        .startsWith("Every worker of the pool of \"hidden\" is stopped");
  }

  @Test
  void aPoolThatWaitsForAWorkingOneIsNoFault() throws Exception {
    ExecutorService slow = pool("slow", StarvedPoolTest::wrapped);
    Future<?> work = slow.submit(() -> new CountDownLatch(1).await(600, TimeUnit.SECONDS));
    Future<?> queued = slow.submit(() -> {});
    Object unused = pool("first", StarvedPoolTest::wrapped).submit(() -> work.get());
    unused = pool("second", worker -> worker).submit(() -> queued.get());
    try (Watchdog dog = quick()) {
      dog.heartbeat("clock", Duration.ofMillis(500));
      until(() -> !dog.active().isEmpty());
      assertThat(dog.active()).singleElement().asString().contains("\"clock\"");
    }
  }

  private static void starve(ExecutorService pool) {
    Object unused = pool.submit(() -> pool.submit(() -> 1).get());
  }

  private static Finding firstFinding() throws Exception {
    try (Watchdog dog = quick()) {
      until(() -> !dog.active().isEmpty());
      return dog.active().get(0);
    }
  }

  private static Watchdog quick() throws IOException {
    return Watchdog.builder()
        .withoutServer()
        .withoutBundles()
        .interval(Duration.ofMillis(10))
        .stallAfter(Duration.ofMillis(100))
        .start();
  }

  @SuppressWarnings("UnnecessaryMethodReference") // It hides the worker, as many factories do.
  private static Runnable wrapped(Runnable worker) {
    return worker::run;
  }

  private ExecutorService pool(String name, UnaryOperator<Runnable> wrapper) {
    ExecutorService pool =
        Executors.newFixedThreadPool(1, worker -> new Thread(wrapper.apply(worker), name));
    pools.add(pool);
    return pool;
  }
}
