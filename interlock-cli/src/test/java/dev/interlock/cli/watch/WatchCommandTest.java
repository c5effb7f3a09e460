package dev.interlock.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.interlock.cli.Main;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@EnabledOnOs(OS.LINUX)
class WatchCommandTest {
  private static final int SILENCE = 0;

  @TempDir
  Path directory;

  private final StringWriter output = new StringWriter();
  private final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
  private final CompletableFuture<String> posted = new CompletableFuture<>();
  private HttpServer server;
  private Process watched;

  /** Answers with the scripted statuses, and ends the watched process when they run out. */
  @BeforeEach
  void serve() throws IOException {
    watched = new ProcessBuilder("sleep", "600").start();
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/health", exchange -> {
      Integer status = statuses.poll();
      if (status == null) {
        watched.destroyForcibly().onExit().join();
      }
      boolean silent = status != null && status == SILENCE;
      exchange.sendResponseHeaders(status == null || silent ? 200 : status, silent ? 10 : -1);
    });
    server.createContext("/metrics", exchange -> {
      exchange.sendResponseHeaders(200, 5);
      exchange.getResponseBody().write("up 1\n".getBytes(UTF_8));
      exchange.close();
    });
    server.createContext("/hook", exchange -> {
      posted.complete(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      exchange.sendResponseHeaders(500, -1);
    });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
    watched.destroyForcibly();
  }

  @Test
  void capturesADeadlockedJvmThenPostsThenRestarts() throws Exception {
    watchADeadlockedJvm();
    Path log = Files.writeString(directory.resolve("log"), "old\n".repeat(100_000) + "last words");
    statuses.addAll(List.of(200, 503, 503));
    int exitCode = watch(
        url("/health?token=hunter2"),
        "--failures=2",
        "--watch=0.5",
        "--no-probe",
        "--log=" + log,
        "--webhook=" + url("/hook"),
        "--restart=test -s \"$INTERLOCK_BUNDLE/threads.txt\" && kill -9 \"$INTERLOCK_PID\"");
    assertThat(exitCode).as(output.toString()).isEqualTo(3);
    assertThat(output.toString())
        .containsSubsequence("DEADLOCK DETECTED", "Bundle: ", "answered 500", "exited with 0")
        .doesNotContain("hunter2");
    Path bundle = bundles().get(0);
    assertThat(ReportJson.read(bundle.resolve("findings.json")).findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.DEADLOCK);
    assertThat(bundle.resolve("os-threads.tsv")).content().contains("\tteller-1\n");
    assertThat(bundle.resolve("metrics.txt")).hasContent("up 1");
    assertThat(bundle.resolve("log-tail.txt")).hasSize(256 << 10).content().endsWith("last words");
    assertThat(posted.get(60, SECONDS)).contains("teller-1", bundle.toString());
  }

  @Test
  void keepsWhatOnlyTheWatchdogOfTheProcessSees() throws Exception {
    watchADeadlockedJvm();
    byte[] findings = """
        {"format": 1, "findings": [
          {"kind": "deadlock", "status": "occurred", "summary": "The same.", "advice": "",
           "threads": [{"name": "teller-1"}], "locations": []},
          {"kind": "stall", "status": "occurred", "summary": "No beat.", "advice": "",
           "threads": [{"name": "flusher"}], "locations": []}]}
        """.getBytes(UTF_8);
    server.createContext("/v1/", exchange -> {
      boolean health = exchange.getRequestURI().getPath().endsWith("health");
      exchange.sendResponseHeaders(health ? 503 : 200, findings.length);
      exchange.getResponseBody().write(findings);
      exchange.close();
    });
    assertThat(watch(url("/v1/health"), "--once", "--watch=0.5", "--no-probe")).isEqualTo(3);
    assertThat(ReportJson.read(bundles().get(0).resolve("findings.json")).findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.DEADLOCK, Kind.STALL);
  }

  @Test
  void failuresThatAreNotInARowCaptureNothing() {
    statuses.addAll(List.of(503, 503, 200, 500, 503, 429, 503));
    assertThat(watch(url("/health"))).as(output.toString()).isZero();
    assertThat(bundles()).isEmpty();
  }

  @Test
  void eachOutageGetsOneBundleEvenWithNoDump() {
    statuses.addAll(List.of(503, 503, 503, 200, 503, 503));
    assertThat(watch(url("/health"), "--failures=1")).isEqualTo(3);
    assertThat(bundles()).hasSize(2);
    assertThat(bundles().get(0).resolve("bundle.json")).content().contains("is not a JVM");
    assertThat(bundles().get(0).resolve("os.txt")).content().contains("State:");
  }

  @Test
  void anAnswerThatNeverEndsIsAFailure() {
    statuses.add(SILENCE);
    assertThat(watch(url("/health"), "--failures=1", "--timeout=0.3", "--once")).isEqualTo(3);
    assertThat(output.toString()).contains("no answer within 300 ms");
  }

  @Test
  void aSuspendedProcessIsCapturedAsSuchAndBlamesNoThread() throws Exception {
    watchADeadlockedJvm();
    signal("STOP", watched);
    statuses.add(503);

    assertThat(watch(url("/health"), "--failures=1", "--once")).isEqualTo(3);

    Report report = ReportJson.read(bundles().get(0).resolve("findings.json"));
    assertThat(report.findings()).isEmpty();
    assertThat(report.notCovered()).singleElement().asString().contains("is suspended");
    assertThat(watched.isAlive()).isTrue();
  }

  /**
   * The answer comes only after the watcher has resumed. For the long form,
   * {@code -Dstop.seconds=60}.
   */
  @Test
  void itsOwnSuspensionIsNoFailureOfTheProcess() throws Exception {
    CompletableFuture<HttpExchange> asked = new CompletableFuture<>();
    server.createContext("/slow", asked::complete);
    List<String> command = Child.javaCommand(Main.class, "-XX:TieredStopAtLevel=1");
    command.addAll(List.of(
        "watch",
        url("/slow"),
        "--pid=" + watched.pid(),
        "--failures=1",
        "--timeout=2",
        "--interval=0.01",
        "--bundles=" + directory.resolve("bundles")));
    Process watcher = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (HttpExchange exchange = asked.get(60, SECONDS)) {
      signal("STOP", watcher);
      Child.of("sleep", System.getProperty("stop.seconds", "2.5")).output();
      signal("CONT", watcher);
      watched.destroyForcibly().waitFor();
      exchange.sendResponseHeaders(200, -1);
      assertThat(new String(watcher.getInputStream().readAllBytes(), UTF_8))
          .contains("has ended")
          .doesNotContain("Failure");
    } finally {
      watcher.destroyForcibly();
    }
  }

  private static void signal(String name, Process process) throws Exception {
    Child.of("sh", "-c", "kill -" + name + " " + process.pid()).output();
  }

  @Test
  void aWrongPortNeverRestartsTheProcess() throws IOException {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String url = "http://localhost:" + notListening.getLocalPort() + "/health";
      assertThat(watch(url, "--start-up=0.001", "--once", "--restart=true")).isEqualTo(3);
    }
    assertThat(output.toString()).contains("Not restarting").doesNotContain("exited with");
  }

  @Test
  void badInputIsRefusedWithItsCause() throws IOException {
    assertThat(watch(url("/typo"))).isEqualTo(2);
    assertThat(watch("localhost:80/health")).isEqualTo(2);
    assertThat(watch(url("/health"), "--timeout=3s")).isEqualTo(2);
    Files.delete(directory.resolve("bundles"));
    Files.createFile(directory.resolve("bundles"));
    assertThat(watch(url("/health"))).isEqualTo(2);
    assertThat(output.toString())
        .containsSubsequence(
            "is no health check: it answers 404",
            "URL must be like",
            "'3s'",
            "cannot write bundles");
  }

  private void watchADeadlockedJvm() throws IOException {
    watched.destroyForcibly();
    watched = new ProcessBuilder(
            Child.javaProgram(), "-cp", "target/test-classes", Deadlocked.class.getName())
        .start();
    assertThat(watched.getInputStream().read()).isEqualTo('!');
  }

  private int watch(String... arguments) {
    List<String> line = new ArrayList<>(List.of(
        "watch",
        "--pid=" + watched.pid(),
        "--interval=0.01",
        "--bundles=" + directory.resolve("bundles")));
    line.addAll(List.of(arguments));
    if (line.stream().noneMatch(argument -> argument.startsWith("--timeout"))) {
      line.add("--timeout=60");
    }
    PrintWriter both = new PrintWriter(output, true);
    return Main.commandLine().setOut(both).setErr(both).execute(line.toArray(String[]::new));
  }

  private String url(String path) {
    return "http://localhost:" + server.getAddress().getPort() + path;
  }

  private List<Path> bundles() {
    return List.of(directory.resolve("bundles").toFile().listFiles()).stream()
        .map(file -> file.toPath())
        .toList();
  }

  /** Writes one character once two of its threads are sure to deadlock. */
  static final class Deadlocked {
    public static void main(String[] arguments) throws InterruptedException {
      Object[] accounts = {new Object(), new Object()};
      CountDownLatch both = new CountDownLatch(2);
      new Thread(() -> transfer(accounts[0], accounts[1], both), "teller-1").start();
      new Thread(() -> transfer(accounts[1], accounts[0], both), "teller-2").start();
      both.await();
      System.out.print('!');
      System.out.flush();
    }

    private static void transfer(Object from, Object to, CountDownLatch both) {
      synchronized (from) {
        both.countDown();
        while (both.getCount() > 0) {
          Thread.onSpinWait();
        }
        synchronized (to) {
          System.out.println("unreachable");
        }
      }
    }

    private Deadlocked() {}
  }
}
