package dev.interlock.cli.demo;

import dev.interlock.examples.faults.Fault;
import dev.interlock.examples.faults.Node;
import dev.interlock.examples.faults.SlowEngine;
import dev.interlock.finding.Finding;
import dev.interlock.watchdog.HangListener;
import dev.interlock.watchdog.Watchdog;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Wedges the service under a watchdog, and shows what an operator would see. */
final class WatchedHang implements HangListener {
  private static final Duration LOOK = Duration.ofMillis(100);

  private final Transcript transcript;
  private final CompletableFuture<Finding> diagnosis = new CompletableFuture<>();
  private final CompletableFuture<Path> bundle = new CompletableFuture<>();

  WatchedHang(Transcript transcript) {
    this.transcript = transcript;
  }

  void show() throws Exception {
    try (Node node = new Node(Fault.BLOCKED_LOOP.inverted());
        Watchdog watchdog = watch(node)) {
      Node.await(node.service().lead(1));
      awaitHealth(watchdog, 200);
      try (SlowEngine slow = new SlowEngine(node)) {
        transcript.prose("wedged", "by two requests: a slow write, and a search on the event loop");
        awaitHealth(watchdog, 503);
        Finding finding = Node.await(diagnosis);
        transcript.prose("diagnosis", finding.kind().id() + ": " + finding.summary());
        transcript.prose("advice", finding.advice());
        transcript.line(
            "report", Node.await(bundle).resolve("report.html").toRealPath().toString());
        slow.finish();
      }
      transcript.line("released", "both requests are answered");
      awaitHealth(watchdog, 200);
    }
  }

  @Override
  public void found(Finding finding) {
    diagnosis.complete(finding);
  }

  @Override
  public void captured(Path directory) {
    bundle.complete(directory);
  }

  /** The limits are far below the defaults, to keep the demo short. */
  private Watchdog watch(Node node) throws IOException {
    return Watchdog.builder()
        .port(0)
        .bundles(Files.createTempDirectory("interlock-demo-"))
        .eventLoop("io", node.service().loop())
        .listener(this)
        .interval(LOOK)
        .blockedLoopAfter(Duration.ofSeconds(1))
        .unhealthyAfter(Duration.ofMillis(1500))
        .start();
  }

  private void awaitHealth(Watchdog watchdog, int status) throws Exception {
    URI health = healthOf(watchdog);
    long deadline = System.nanoTime() + Node.PATIENCE.toNanos();
    while (Node.await(Node.send("GET", health)).statusCode() != status) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Health never turned to " + status);
      }
      TimeUnit.NANOSECONDS.sleep(LOOK.toNanos());
    }
    transcript.line("GET", health + " -> " + status);
  }

  private static URI healthOf(Watchdog watchdog) throws URISyntaxException {
    String host = InetAddress.getLoopbackAddress().getHostAddress();
    return new URI("http", null, host, watchdog.port(), "/v1/health", null, null);
  }
}
