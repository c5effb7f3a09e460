package dev.interlock.watchdog;

import static dev.interlock.testing.Await.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.lock.Mutex;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The running watchdog, as a user meets it. */
class WatchdogTest {
  @TempDir
  Path directory;

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Registration logging = Log.redirect((level, message) -> log.add(message));
  private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();
  private final HangListener recorder = new HangListener() {
    @Override
    public void found(Finding finding) {
      events.add(finding);
    }

    @Override
    public void cleared(Finding finding, Duration lasted) {
      events.add(lasted);
    }

    @Override
    public void captured(Path bundle) {
      events.add(bundle);
    }
  };

  @AfterEach
  void restoreLogging() {
    logging.close();
  }

  @Test
  void aDeadlockIsLoggedServedCapturedAndSeenToClear() throws Exception {
    try (Watchdog dog = quick().listener(recorder).start()) {
      assertThat(Http.get(dog.port(), "/v1/health").summary()).startsWith("200 {\"status\":\"ok\"");
      Path bundle;
      try (Wedge wedge = Wedge.deadlock("teller")) {
        assertThat(next(Finding.class).threads())
            .extracting(Participant::name)
            .containsExactlyInAnyOrder("teller-1", "teller-2");
        bundle = next(Path.class);
        assertThat(Http.get(dog.port(), "/v1/health").summary())
            .startsWith("503 {\"status\":\"hung\",\"reason\":\"deadlock: ");
        assertThat(Http.get(dog.port(), "/v1/findings").body()).contains("teller-1");
        assertThat(Http.get(dog.port(), "/").body()).contains("teller-1", "stack-data");
        assertThat(Http.get(dog.port(), "/metrics").body())
            .contains("interlock_active_findings{kind=\"deadlock\"} 1.0");
      }
      next(Duration.class);
      assertThat(Http.get(dog.port(), "/v1/health").status()).isEqualTo(200);
      until(() -> log.stream().anyMatch(line -> line.startsWith("The deadlock has cleared")));
      assertThat(log)
          .filteredOn(line -> line.startsWith("DEADLOCK DETECTED"))
          .singleElement()
          .asString()
          .contains("Wedge.meetThenTake");
      assertThat(directory.toFile().listFiles()).containsExactly(bundle.toFile());
      assertHoldsTheEvidenceAndNoSecret(bundle);
    }
  }

  private static void assertHoldsTheEvidenceAndNoSecret(Path bundle) throws IOException {
    assertThat(
            ReportJson.read(bundle.resolve("findings.json")).findings().get(0).kind())
        .isEqualTo(Kind.DEADLOCK);
    assertThat(bundle.resolve("threads.txt")).content(UTF_8).contains("\"teller-2\"");
    assertThat(bundle.resolve("metrics.txt")).content(UTF_8).contains("interlock_findings_total");
    assertThat(Files.exists(bundle.resolve("threads.json")))
        .isEqualTo(Runtime.version().feature() >= 21);
    assertThat(bundle.toFile().list()).contains("report.html", "jvm.txt", "bundle.json");
    assertThat(bundle.toFile().listFiles())
        .allSatisfy(file ->
            assertThat(file).content(UTF_8).doesNotContain("correct-horse", "battery-staple"));
  }

  @Test
  void aSecondHangGetsItsOwnBundle() throws Exception {
    try (Watchdog dog = quick().listener(recorder).start();
        Wedge first = Wedge.deadlock("first")) {
      next(Finding.class);
      next(Path.class);
      try (Wedge second = Wedge.deadlock("second")) {
        next(Finding.class);
        next(Path.class);
        assertThat(dog.active()).hasSize(2);
        assertThat(directory.toFile().list()).hasSize(2);
      }
    }
  }

  @Test
  void stuckLoggingAndBadListenersAndAnUnusableDiskHarmNothing() throws Exception {
    Semaphore stuck = new Semaphore(0);
    Path file = Files.createFile(directory.resolve("file"));
    try (Registration blocked = Log.redirect((level, message) -> {
          stuck.acquireUninterruptibly();
          log.add(message);
        });
        Watchdog dog = quick()
            .bundles(file.resolve("below"))
            .listener(finding -> stuck.acquireUninterruptibly())
            .listener(finding -> {
              throw new AssertionError("pager is down");
            })
            .listener(recorder)
            .start();
        Wedge wedge = Wedge.deadlock("worker")) {
      try {
        next(Finding.class);
        assertThat(Http.get(dog.port(), "/v1/health").status()).isEqualTo(503);
      } finally {
        stuck.release(1000);
      }
      until(() -> log.stream().anyMatch(line -> line.startsWith("No bundle could be written")));
      until(() -> log.stream().anyMatch(line -> line.contains("pager is down")));
    }
  }

  @Test
  void refusesForeignHostsAndWhatItDoesNotServe() throws Exception {
    try (Watchdog dog = quick().start()) {
      for (String host :
          List.of("shop.example", "localhost.shop.example", "127.0.0.1.example:80")) {
        assertThat(Http.send(dog.port(), "GET", "/", "", host).status())
            .as(host)
            .isEqualTo(403);
      }
      for (String host : List.of("LOCALHOST", "127.0.0.1:8080", "[::1]:1")) {
        assertThat(Http.send(dog.port(), "HEAD", "/v1/health", "", host).summary())
            .isEqualTo("200");
      }
      assertThat(Http.get(dog.port(), "/v1/health/x").status()).isEqualTo(404);
      assertThat(Http.send(dog.port(), "PUT", "/metrics", "").status()).isEqualTo(405);
    }
  }

  @Test
  void measuredLocksReachTheMetricsAndTheReport() throws Exception {
    Mutex<String> outer = Mutex.of("ledger", "");
    Mutex<String> inner = Mutex.of("audit", "");
    outer.run(held -> inner.run(both -> {}));
    try (Watchdog dog = quick().metricsPrefix("shop").start()) {
      assertThat(Http.get(dog.port(), "/metrics").body())
          .contains("shop_lock_hold_seconds_count{lock=\"ledger\"")
          .doesNotContain("interlock_");
      assertThat(Http.get(dog.port(), "/v1/findings").body())
          .contains("{\"lock\":\"ledger\"", "{\"from\":\"ledger\",\"to\":\"audit\"");
    }
  }

  @Test
  void itsThreadsAreDaemonsAndEndWithIt() throws Exception {
    ExecutorService loop = Executors.newSingleThreadExecutor();
    loop.submit(() -> {}).get(60, SECONDS);
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (Wedge wedge = Wedge.deadlock("worker");
        Watchdog dog =
            quick().controlPort(0).eventLoop("io", loop).listener(recorder).start();
        Socket lingering = Http.connect(dog.port())) {
      lingering.getOutputStream().write('G');
      next(Finding.class);
      Http.get(dog.port(), "/");
      assertThat(startedSince(before)).isNotEmpty().allMatch(Thread::isDaemon);
    }

    assertThat(startedSince(before)).isEmpty();
    assertThat(directory.toFile().list()).singleElement().asString().startsWith("hang-");
    loop.shutdown();
  }

  @Test
  void aPortInUseFailsTheStartAndLeavesNothingRunning() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatExceptionOfType(BindException.class)
          .isThrownBy(() -> quick().controlPort(0).port(taken.getLocalPort()).start())
          .withMessageContaining(":" + taken.getLocalPort());
    }
    until(() -> startedSince(before).isEmpty());
  }

  @Test
  void theExampleOfTheManualRuns() throws Exception {
    ExecutorService loop = Executors.newSingleThreadExecutor();
    BlockingQueue<String> pager = new LinkedBlockingQueue<>();
    int port = 0;
    try (Watchdog dog = Watchdog.builder()
        .port(port)
        .bundles(directory)
        .eventLoop("io", loop)
        .listener(finding -> pager.add(finding.summary()))
        .start()) {
      try (Heartbeat flusher = dog.heartbeat("flusher", Duration.ofSeconds(10))) {
        flusher.beat(); // Once in each round of the work.
      }
      dog.heartbeat("silent", Duration.ofMillis(1));
      assertThat(pager.poll(60, SECONDS)).contains("\"silent\"");
    }
    loop.shutdown();
  }

  private Watchdog.Builder quick() {
    return Watchdog.builder().port(0).bundles(directory).interval(Duration.ofMillis(20));
  }

  private <T> T next(Class<T> type) throws InterruptedException {
    Object event = events.poll(60, SECONDS);
    assertThat(event).isInstanceOf(type);
    return type.cast(event);
  }

  private static List<Thread> startedSince(Set<Thread> before) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !before.contains(thread))
        .toList();
  }
}
