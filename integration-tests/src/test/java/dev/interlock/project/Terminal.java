package dev.interlock.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Await;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** One shell that lasts from command to command, as a reader's does, with this JVM's JDK. */
final class Terminal implements AutoCloseable {
  private static final String PROMPT = "<ready>";

  private final Path screen;
  private final Process shell;

  Terminal(Path directory) throws IOException {
    screen = directory.resolve("screen.txt");
    ProcessBuilder builder = new ProcessBuilder("sh")
        .directory(directory.toFile())
        .redirectErrorStream(true)
        .redirectOutput(screen.toFile());
    String jdk = System.getProperty("java.home");
    builder.environment().put("JAVA_HOME", jdk);
    builder
        .environment()
        .merge("PATH", jdk + "/bin", (path, bin) -> bin + File.pathSeparator + path);
    shell = builder.start();
  }

  /**
   * Runs a command, and returns what it prints, which must hold each of the lines. One that is sent
   * to the background has until the time-out to print them.
   */
  String type(String command, List<String> expected) throws IOException {
    int start = readScreen().length();
    String typed =
        "{ %s\n} </dev/null; code=$?; echo '%s'; (exit $code)\n".formatted(command, PROMPT);
    shell.getOutputStream().write(typed.getBytes(UTF_8));
    shell.getOutputStream().flush();
    Supplier<String> printed = () -> readScreen().substring(start);
    Await.until(
        () -> printed.get().contains(PROMPT)
            && (!command.endsWith("&") || missing(expected, printed.get()).isEmpty()),
        () -> "`" + command + "`, which printed:\n" + printed.get());
    assertThat(missing(expected, printed.get()))
        .as("lines that `%s` did not print in:%n%s", command, printed.get())
        .isEmpty();
    return printed.get();
  }

  private String readScreen() {
    try {
      return new String(Files.readAllBytes(screen), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private static List<String> missing(List<String> expected, String printed) {
    String steady = steady(printed);
    return expected.stream().filter(line -> !steady.contains(steady(line))).toList();
  }

  /** Leaves out the layout, and what differs from run to run. */
  private static String steady(String text) {
    return text.replaceAll("@\\p{XDigit}+\\b|process \\d+, \\d+ threads", "#")
        .replaceAll("\\s+", " ")
        .strip();
  }

  @Override
  public void close() {
    shell.descendants().forEach(ProcessHandle::destroyForcibly);
    shell.destroyForcibly();
  }
}
