package dev.interlock.watchdog.internal;

import static dev.interlock.testing.Await.until;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.metrics.internal.Level;
import dev.interlock.metrics.internal.Readings;
import dev.interlock.watchdog.Heartbeat;
import dev.interlock.watchdog.Wedge;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The real thresholds, on a clock that the test moves, one look for each half second. */
class WatcherTest {
  private final Registration logging = Log.redirect((level, message) -> {});
  private final ExecutorService pool = Executors.newFixedThreadPool(1);
  private long millis;
  private long gcMillis;
  private final Watcher watcher = new Watcher(settings());

  @AfterEach
  void close() {
    pool.shutdownNow();
    watcher.close();
    logging.close();
  }

  @Test
  void aDeadlockTakesAtMostThreeLooks() throws Exception {
    try (Wedge wedge = Wedge.deadlock("worker")) {
      pass(1.5);
      assertThat(kinds()).containsExactly(Kind.DEADLOCK);
      assertThat(watcher.health().isHung()).isTrue();
    }
    pass(0.5);
    assertThat(watcher.health().status()).isEqualTo("ok");
    assertThat(watcher.report().findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.DEADLOCK);
  }

  @Test
  void aLongHoldDegradesAndBecomesANoteOnceItClears() throws Exception {
    try (Wedge wedge = Wedge.behind(() -> new CountDownLatch(1).await(600, SECONDS))) {
      pass(4.5);
      assertThat(kinds()).isEmpty();
      pass(60);
      assertThat(kinds()).containsExactly(Kind.LONG_HOLD);
      assertThat(watcher.health().status()).isEqualTo("degraded");
    }
    pass(0.5);
    assertThat(watcher.report().findings()).isEmpty();
    assertThat(watcher.report().notes())
        .singleElement()
        .asString()
        .contains("long-hold has cleared");
  }

  @Test
  void aStalledHolderNeverFailsHealth() throws Exception {
    try (Wedge wedge = Wedge.behind(Wedge::forever)) {
      pass(60);
      assertThat(kinds()).containsExactly(Kind.STALL);
      assertThat(watcher.health().status()).isEqualTo("degraded");
    }
  }

  @Test
  void aStoppedHeartbeatDegradesThenFailsThenClears() throws Exception {
    Heartbeat heartbeat = watcher.heartbeat("flusher", Duration.ofSeconds(3));
    try (Wedge wedge = new Wedge()) {
      wedge.start("flush-1", () -> {
        heartbeat.beat();
        Wedge.forever();
      });
      wedge.settled();
      pass(3.5);
      assertThat(kinds()).isEmpty();
      pass(26);
      assertThat(watcher.health().status()).isEqualTo("degraded");
      Participant beater = watcher.active().get(0).threads().get(0);
      assertThat(beater.name()).isEqualTo("flush-1");
      assertThat(beater.stack()).anyMatch(frame -> frame.method().equals("forever"));
      pass(1);
      assertThat(watcher.health().isHung()).isTrue();
      assertThat(Readings.take().level(Level.HEARTBEAT_AGE)).containsEntry("flusher", 30.0);
    }
    heartbeat.beat();
    pass(0.5);
    assertThat(kinds()).isEmpty();
    heartbeat.close();
    pass(10);
    assertThat(kinds()).isEmpty();
  }

  @Test
  void neitherSuspensionNorCollectionIsAHang() throws Exception {
    watcher.heartbeat("flusher", Duration.ofSeconds(2));
    pass(0.5);
    millis += 60_000; // SIGSTOP
    pass(0.5);
    for (int pause = 0; pause < 20; pause++) {
      gcMillis += 490;
      pass(0.5);
    }
    assertThat(kinds()).isEmpty();
    pass(2);
    assertThat(kinds()).containsExactly(Kind.STALL);
  }

  @Test
  void aHeartbeatHasItsTurnAfterASuspension() throws Exception {
    watcher.heartbeat("flusher", Duration.ofMillis(900));
    pass(1);
    millis += 60_000;
    pass(0.5);
    assertThat(kinds()).isEmpty();
  }

  @Test
  void hangsAgeEvenIfEveryLookIsLate() throws Exception {
    watcher.heartbeat("flusher", Duration.ofSeconds(1));
    for (int look = 0; look < 6; look++) {
      millis += 2000;
      pass(0.5);
    }
    assertThat(kinds()).containsExactly(Kind.STALL);
  }

  @Test
  void aBlockedLoopDegradesThenFailsHealth() throws Exception {
    watchAndLearnTheThreadOf(pool);
    CountDownLatch release = new CountDownLatch(1);
    CountDownLatch running = new CountDownLatch(1);
    Object unused = pool.submit(() -> {
      running.countDown();
      return release.await(600, SECONDS);
    });
    assertThat(running.await(60, SECONDS)).isTrue();
    pass(1.5);
    assertThat(kinds()).isEmpty();
    pass(1);
    assertThat(kinds()).containsExactly(Kind.BLOCKED_LOOP);
    assertThat(watcher.active().get(0).summary()).contains("\"io\"");
    pass(27);
    assertThat(watcher.health().status()).isEqualTo("degraded");
    pass(1);
    assertThat(watcher.health().isHung()).isTrue();
    assertThat(Readings.take().level(Level.LOOP_LAG)).containsEntry("io", 30.0);
    release.countDown();
    pool.submit(() -> {}).get(60, SECONDS);
    pass(0.5);
    assertThat(kinds()).isEmpty();
    assertThat(watcher.report().findings()).isEmpty();
  }

  @Test
  void aPoolThatWorksThroughABacklogIsNotBlocked() throws Exception {
    assertBlockedOnlyOnceItsBacklogStands(pool);
  }

  @Test
  void aSingleThreadExecutorThatWorksThroughABacklogIsNotBlocked() throws Exception {
    ExecutorService wrapped = Executors.newSingleThreadExecutor();
    try {
      assertBlockedOnlyOnceItsBacklogStands(wrapped);
    } finally {
      wrapped.shutdownNow();
    }
  }

  @Test
  void anExecutorThatHidesItsProgressIsBlockedOnceItsThreadStands() throws Exception {
    assertBlockedOnlyOnceItsBacklogStands(opaquePool());
  }

  @Test
  void anExecutorThatHidesItsProgressStillFailsHealthInAnEndlessTask() throws Exception {
    watchAndLearnTheThreadOf(opaquePool());
    Semaphore steps = new Semaphore(0);
    Object unused = pool.submit(() -> {
      while (true) {
        steps.acquire();
      }
    });
    for (int second = 0; second < 32; second++) {
      steps.release();
      until(() -> steps.availablePermits() == 0);
      pass(1);
    }
    assertThat(watcher.health().isHung()).isTrue();
  }

  @Test
  void faultsBeyondTheCapAreLeftOutWithOneWarning() throws Exception {
    List<String> log = new CopyOnWriteArrayList<>();
    try (Registration recording = Log.redirect((level, message) -> log.add(message))) {
      for (int i = 0; i < 300; i++) {
        watcher.heartbeat("beat " + i, Duration.ofMillis(1));
      }
      pass(3);
      assertThat(Log.flush(60, SECONDS)).isTrue();
    }
    assertThat(watcher.active()).hasSize(256);
    assertThat(log).filteredOn(line -> line.contains("Faults beyond 256")).hasSize(1);
    assertThat(watcher.report().notCovered()).hasSize(1);
  }

  @Test
  void aNettyLoopThatWorksThroughABacklogIsNotBlocked() throws Exception {
    EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    try {
      assertBlockedOnlyOnceItsBacklogStands(group.next());
    } finally {
      assertThat(group.shutdownGracefully(0, 60, SECONDS).await(60, SECONDS)).isTrue();
    }
  }

  /** The backlog is one object many times over, as a lambda that captures nothing is. */
  private void assertBlockedOnlyOnceItsBacklogStands(Executor loop) throws Exception {
    Thread thread = watchAndLearnTheThreadOf(loop);
    Semaphore begun = new Semaphore(0);
    Semaphore mayEnd = new Semaphore(0);
    Runnable task = () -> {
      begun.release();
      mayEnd.acquireUninterruptibly();
    };
    Collections.nCopies(100, task).forEach(loop::execute);
    try {
      for (int second = 0; second < 15; second++) {
        mayEnd.release(5);
        assertThat(begun.tryAcquire(second == 0 ? 6 : 5, 60, SECONDS)).isTrue();
        until(() -> thread.getState() == Thread.State.WAITING);
        pass(1);
        assertThat(kinds()).isEmpty();
      }
      pass(2.5);
      assertThat(kinds()).containsExactly(Kind.BLOCKED_LOOP);
    } finally {
      mayEnd.release(100);
    }
  }

  @Test
  void aLoopThatWasBlockedFromTheStartIsStillReported() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    watcher.watchLoop("io", queue::add);
    pass(120);
    assertThat(watcher.health().isHung()).isTrue();
    assertThat(watcher.health().reason()).contains("its thread is not known");
    assertThat(queue).as("probes must not pile up").hasSizeLessThan(20);
  }

  @Test
  void aLoopThatIsShutDownOrRunsOnItsCallerIsNoFault() throws Exception {
    Object unused = pool.submit(() -> new CountDownLatch(1).await(600, SECONDS));
    watcher.watchLoop("gone", pool);
    watcher.watchLoop("direct", Runnable::run);
    pass(0.5);
    pool.shutdownNow();
    pass(60);
    assertThat(kinds()).isEmpty();
    assertThat(Readings.take().level(Level.LOOP_LAG)).containsOnlyKeys("direct");
  }

  @Test
  void anExecutorThatBlocksItsCallerIsReportedAndHoldsUpNothingElse() throws Exception {
    Semaphore room = new Semaphore(0);
    AtomicInteger others = new AtomicInteger();
    watcher.watchLoop("full", task -> room.acquireUninterruptibly());
    watcher.watchLoop("other", task -> {
      others.incrementAndGet();
      task.run();
    });
    try {
      until(() -> {
        millis += 500;
        watcher.probe();
        watcher.look();
        return others.get() > 5 && kinds().contains(Kind.BLOCKED_LOOP);
      });
    } finally {
      room.release(1000);
    }
  }

  @Test
  void probesDoNotProlongTheQuietPeriodOfNetty() throws Exception {
    EventLoopGroup group = new MultiThreadIoEventLoopGroup(2, NioIoHandler.newFactory());
    watcher.watchLoop("netty", group);
    pass(0.5);
    assertThat(Readings.take().level(Level.LOOP_LAG)).containsOnlyKeys("netty");
    Object unused = group.shutdownGracefully(1, 600, SECONDS);
    until(() -> {
      pass(0.5);
      return group.isTerminated();
    });
    assertThat(kinds()).isEmpty();
  }

  @Test
  void aFailedLookDegradesHealthAndIsTriedAgain() throws Exception {
    AtomicBoolean failing = new AtomicBoolean(true);
    Settings settings = new Settings();
    settings.interval = Duration.ofMillis(5);
    settings.sources.add((snapshot, threads) -> {
      if (failing.get()) {
        throw new OutOfMemoryError("for now");
      }
    });
    try (Watcher running = Watcher.start(settings)) {
      until(() -> running.health().reason().contains("OutOfMemoryError: for now"));
      failing.set(false);
      until(() -> running.health().status().equals("ok"));
    }
  }

  private Thread watchAndLearnTheThreadOf(Executor loop) throws Exception {
    watcher.watchLoop("io", loop);
    pass(0.5);
    return CompletableFuture.supplyAsync(Thread::currentThread, loop).get(60, SECONDS);
  }

  @SuppressWarnings("UnnecessaryMethodReference") // It hides what the pool is.
  private Executor opaquePool() {
    return pool::execute;
  }

  private void pass(double seconds) throws Exception {
    for (int look = 0; look < seconds * 2; look++) {
      until(watcher::probesAreSent);
      millis += 500;
      watcher.probe();
      until(watcher::probesAreSent);
      watcher.look();
    }
  }

  private List<Kind> kinds() {
    return watcher.active().stream().map(Finding::kind).toList();
  }

  private Settings settings() {
    Settings settings = new Settings();
    settings.nanoClock = () -> millis * 1_000_000;
    settings.gcMillis = () -> gcMillis;
    return settings;
  }
}
