package dev.interlock.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.diagnosis.internal.attach.Target;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One life of the example, as a process with the agent and a watchdog. */
final class Service implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final Pattern LIVE_BYTES = Pattern.compile("Total +\\d+ +(\\d+)");
  private static final HttpClient CLIENT = HttpClient.newBuilder()
      .version(HttpClient.Version.HTTP_1_1)
      .proxy(HttpClient.Builder.NO_PROXY)
      .build();

  private final Path directory;
  private final Process process;
  private final int agentPort = freePort();
  private final int watchdogPort;
  private final URI base;

  /** An answer whose status is not 200. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
      super(message);
    }
  }

  Service(Class<?> main, Path agent, Path database, Path directory) throws IOException {
    this.directory = Files.createDirectory(directory);
    process = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-javaagent:" + agent + "=port=" + agentPort + ",out=" + directory,
            "--enable-native-access=ALL-UNNAMED",
            "-XX:MarkSweepDeadRatio=0", // Or a full collection leaves megabytes of dead space.
            "-Djava.io.tmpdir=" + directory,
            "-cp",
            Workspace.exampleClassPath(),
            main.getName(),
            "--port=0",
            "--watchdog=0",
            "--database=" + database)
        .redirectError(directory.resolve("log.txt").toFile())
        .start();

    BufferedReader output = process.inputReader(UTF_8);
    watchdogPort = Integer.parseInt(lastWord(output));
    base = URI.create(lastWord(output));
  }

  URI uri(String path) {
    return base.resolve(path);
  }

  /** Returns the body of an answer of the service itself. */
  String call(String method, String path) throws IOException, InterruptedException {
    HttpResponse<String> answer = send(method, uri(path));
    if (answer.statusCode() != 200) {
      throw new Refusal(path + ": " + answer.statusCode() + " " + answer.body().strip());
    }
    return answer.body().strip();
  }

  /** Scrapes the watchdog and the agent, and returns every sign of a finding. */
  List<String> scrape() throws IOException, InterruptedException {
    List<String> alarms = new ArrayList<>();
    for (int port : List.of(watchdogPort, agentPort)) {
      URI server = URI.create("http://127.0.0.1:" + port);
      String health = send("GET", server.resolve("/v1/health")).body();
      if (!health.contains("\"status\":\"ok\"")) {
        alarms.add(health);
      }
      List<String> counts = send("GET", server.resolve("/metrics"))
          .body()
          .lines()
          .filter(line -> line.startsWith("interlock_findings_total{"))
          .toList();
      if (counts.isEmpty()) {
        throw new IOException("the scrape of " + server + " counts no findings");
      }
      counts.stream().filter(line -> !line.endsWith(" 0.0")).forEach(alarms::add);
    }
    return alarms;
  }

  /** Returns the size of the objects that outlive a full collection. */
  long liveBytes() throws IOException {
    String histogram = Target.of(process.pid(), TIMEOUT).command("GC.class_histogram");
    Matcher total = LIVE_BYTES.matcher(histogram);
    if (!total.find()) {
      throw new IOException("no histogram: " + histogram);
    }
    return Long.parseLong(total.group(1));
  }

  /** Returns what the agent has saved, predictions included. */
  List<String> agentFindings() throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(path -> path.endsWith(ReportFiles.JSON)).toList()) {
        ReportJson.read(file).findings().stream().map(Finding::summary).forEach(found::add);
      }
    }
    return found;
  }

  /** Sends {@code SIGKILL}. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }

  private static HttpResponse<String> send(String method, URI uri)
      throws IOException, InterruptedException {
    return CLIENT.send(
        HttpRequest.newBuilder(uri)
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(TIMEOUT)
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private String lastWord(BufferedReader output) throws IOException {
    String line = output.readLine();
    if (line == null) {
      throw new IOException("the service did not start; see " + directory.resolve("log.txt"));
    }
    return line.substring(line.lastIndexOf(' ') + 1);
  }
}
