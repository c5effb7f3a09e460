package dev.interlock.examples.faults;

import static dev.interlock.examples.faults.Node.await;
import static dev.interlock.examples.faults.Node.ok;
import static dev.interlock.examples.faults.Node.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.testing.Programs;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shipped alert rules and dashboard on a real Prometheus that scrapes two services. */
class PrometheusTest {
  private static final Path MONITORING = Path.of("../../monitoring");
  private static final String CONFIGURATION = """
      global: {scrape_interval: 1s, evaluation_interval: 500ms}
      rule_files: [alerts.yml]
      scrape_configs:
        - {job_name: healthy, static_configs: [targets: ['127.0.0.1:%s']]}
        - {job_name: wedged, static_configs: [targets: ['127.0.0.1:%s']]}
      """;

  @TempDir
  Path directory;

  private Daemon prometheus;
  private int port;

  @Test
  void firesForTheWedgedServiceOnlyAndAnswersEveryDashboardQuery() throws Exception {
    String program = Programs.require("prometheus");
    try (Daemon healthy = Daemon.example(directory.resolve("healthy.db"), "");
        Daemon wedged =
            Daemon.example(directory.resolve("wedged.db"), SlowEngine.SITE + "=pause")) {
      for (int i = 0; i < 2; i++) {
        ok(send("POST", healthy.uri("/notes?tenant=a&text=hello")));
      }
      // The first write pauses in its engine, and the second waits for that engine.
      CompletableFuture<?> writes = CompletableFuture.anyOf(
          send("POST", wedged.uri("/notes?tenant=a&text=hello")),
          send("POST", wedged.uri("/notes?tenant=a&text=hello")));

      try (Daemon started = startPrometheus(program, healthy, wedged)) {
        prometheus = started;
        awaitAnswer(
            "ALERTS{alertstate='firing', alertname='InterlockStuckWait', job='wedged', lock='engine'}");
        awaitAnswer("count_over_time(interlock_lock_waiters{job='healthy'}[5m]) >= 3");
        List<String> queries = dashboardQueries();
        assertThat(queries).isNotEmpty();
        for (String query : queries) {
          awaitAnswer(query);
        }
        assertThat(ask("count_over_time(ALERTS{job!='wedged'}[5m])")).isEmpty();
        assertThat(writes).isNotDone();
      }
    }
  }

  private Daemon startPrometheus(String program, Daemon healthy, Daemon wedged) throws Exception {
    // Only the waiting is shortened. The real durations are promtool's to test.
    String rules = Files.readString(MONITORING.resolve("alerts.yml"))
        .replaceAll("for: \\w+", "for: 1s")
        .replaceAll("(oldest_wait_seconds >) \\d+", "$1 2");
    Files.writeString(directory.resolve("alerts.yml"), rules);
    Path configuration = Files.writeString(
        directory.resolve("prometheus.yml"),
        CONFIGURATION.formatted(watchdogPort(healthy), watchdogPort(wedged)));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    return new Daemon(
        directory,
        List.of(
            program,
            "--config.file=" + configuration,
            "--storage.tsdb.path=" + directory.resolve("data"),
            "--web.listen-address=127.0.0.1:" + port),
        Map.of());
  }

  private static String watchdogPort(Daemon service) throws Exception {
    return service.awaitOutput("Watchdog on port (\\d+)\\R");
  }

  /** Returns each panel's query and each variable's selector, as Grafana sends them for "All". */
  private static List<String> dashboardQueries() throws Exception {
    Object dashboard = JSON.std.anyFrom(MONITORING.resolve("dashboard.json").toFile());
    Stream<String> variables = valuesOf("query", dashboard)
        .filter(query -> query.startsWith("label_values("))
        .map(query -> query.replaceFirst("label_values\\((.*), (\\w+)\\)", "count by ($2) ($1)"));
    return Stream.concat(valuesOf("expr", dashboard), variables)
        .map(query -> query.replace("$__rate_interval", "1m").replaceAll("\\$\\w+", ".+"))
        .toList();
  }

  private static Stream<String> valuesOf(String key, Object json) {
    if (json instanceof Map<?, ?> object) {
      return object.get(key) instanceof String value
          ? Stream.of(value)
          : valuesOf(key, object.values());
    }
    return json instanceof Collection<?> items
        ? items.stream().flatMap(item -> valuesOf(key, item))
        : Stream.empty();
  }

  private void awaitAnswer(String query) throws Exception {
    prometheus.awaitOutput("(Server is ready)");
    prometheus.poll(query, () -> Optional.of(ask(query)).filter(series -> !series.isEmpty()));
  }

  private List<?> ask(String query) throws Exception {
    URI uri = URI.create(
        "http://127.0.0.1:" + port + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8));
    HttpResponse<String> answer = await(send("GET", uri));
    assertThat(answer.statusCode()).as("%s: %s", query, answer.body()).isEqualTo(200);
    return (List<?>) ((Map<?, ?>) JSON.std.mapFrom(answer.body()).get("data")).get("result");
  }
}
