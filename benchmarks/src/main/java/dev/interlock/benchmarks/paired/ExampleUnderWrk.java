package dev.interlock.benchmarks.paired;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.examples.Main;
import dev.interlock.testing.Child;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    command.add(Child.javaProgram());
    command.addAll(jvmOptions);
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-Djava.io.tmpdir=" + directory));
    command.addAll(List.of("-cp", Workspace.exampleClassPath(), Main.class.getName()));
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
    Workspace.delete(directory);
  }

  private static String lastWord(BufferedReader output) throws IOException {
    String line = output.readLine();
    if (line == null) {
      throw new IOException("The service did not start");
    }
    return line.substring(line.lastIndexOf(' ') + 1);
  }
}
