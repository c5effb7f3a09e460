package dev.interlock.examples.faults;

import dev.interlock.examples.Main;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A server that runs beside a test until it is closed, which kills it with no warning. */
final class Daemon implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final Process process;
  private final Path log;

  Daemon(Path directory, List<String> command, Map<String, String> environment) throws IOException {
    log = Files.createTempFile(directory, "output", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    process = builder.start();
  }

  /** Starts the example with its watchdog, on free ports. */
  static Daemon example(Path database, String failpoints) throws IOException {
    List<String> command = new ArrayList<>(Child.javaCommand(
        Main.class,
        "-XX:TieredStopAtLevel=1",
        "-Dinterlock.points=true",
        "-Djava.io.tmpdir=" + database.getParent()));
    command.addAll(List.of("--port=0", "--watchdog=0", "--database=" + database));
    return new Daemon(database.getParent(), command, Map.of("FAILPOINTS", failpoints));
  }

  URI uri(String target) throws Exception {
    return URI.create(awaitOutput("Serving on (\\S+)\\R") + target);
  }

  /** Waits for output that matches, and returns its first group. */
  String awaitOutput(String regex) throws Exception {
    Pattern pattern = Pattern.compile(regex);
    return poll(
        regex,
        () -> pattern
            .matcher(Files.readString(log))
            .results()
            .map(match -> match.group(1))
            .findFirst());
  }

  /** Asks until there is an answer, since another process gives no event to wait for. */
  <T> T poll(String wanted, Callable<Optional<T>> question) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      boolean last = process.waitFor(20, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0;
      Optional<T> answer = question.call();
      if (answer.isPresent()) {
        return answer.get();
      }
      if (last) {
        throw new AssertionError("Never saw " + wanted + " from:\n" + Files.readString(log));
      }
    }
  }

  @Override
  public void close() {
    process
        .destroyForcibly()
        .onExit()
        .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .join();
  }
}
