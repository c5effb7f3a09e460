package dev.interlock.benchmarks.paired;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.examples.Main;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The example as a process of its own. If it has a watchdog, that is scraped in each turn. */
final class ExampleUnderWrk implements Side {
  private static final Pattern RATE = Pattern.compile("Requests/sec: +([0-9.]+)");

  private final Path directory = Files.createTempDirectory("interlock-example");
  private final Process service;
  private final @Nullable URL metrics;
  private final String timestamps;

  ExampleUnderWrk(List<String> jvmOptions, boolean watched) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-Djava.io.tmpdir=" + directory));
    command.addAll(List.of("-cp", classPath(), Main.class.getName()));
    command.addAll(List.of("--port=0", "--database=" + directory.resolve("timestamps.db")));
    if (watched) {
      command.add("--watchdog=0");
    }
    service = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    BufferedReader output = service.inputReader(UTF_8);
    metrics = watched
        ? URI.create("http://127.0.0.1:" + lastWord(output) + "/metrics").toURL()
        : null;
    timestamps = lastWord(output) + "/timestamp";
  }

  @Override
  public double turn() throws IOException, InterruptedException {
    Process wrk = new ProcessBuilder("wrk", "-t1", "-c32", "-d1s", timestamps)
        .redirectErrorStream(true)
        .start();
    if (metrics != null) {
      TimeUnit.MILLISECONDS.sleep(300); // So that all of the scrape falls under load.
      try (InputStream scrape = metrics.openConnection(Proxy.NO_PROXY).getInputStream()) {
        byte[] unused = scrape.readAllBytes();
      }
    }
    String summary = new String(wrk.getInputStream().readAllBytes(), UTF_8);
    Matcher rate = RATE.matcher(summary);
    if (!rate.find() || summary.contains("Non-2xx") || summary.contains("Socket errors")) {
      throw new IOException("The service did not answer every request:\n" + summary);
    }
    return Double.parseDouble(rate.group(1));
  }

  @Override
  public void close() throws IOException {
    service.destroyForcibly().onExit().join();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  /** Leaves out another benchmark's logging library, which Netty would adopt. */
  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !entry.contains("reload4j"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String lastWord(BufferedReader output) throws IOException {
    String line = output.readLine();
    if (line == null) {
      throw new IOException("The service did not start");
    }
    return line.substring(line.lastIndexOf(' ') + 1);
  }
}
