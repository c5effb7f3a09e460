package dev.interlock.testing;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A process that a test runs to its end, with a time-out. Its output and errors are read as one
 * text.
 */
public final class Child {
  private static final Duration TIMEOUT = Duration.ofMinutes(4);

  private final ProcessBuilder builder;

  private Child(List<String> command) {
    this.builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
  }

  /** Prepares a command, whose {@code JAVA_HOME} is this JVM's. */
  public static Child of(List<String> command) {
    return new Child(new ArrayList<>(command));
  }

  /** Prepares a command, whose {@code JAVA_HOME} is this JVM's. */
  public static Child of(String... command) {
    return of(List.of(command));
  }

  /** Prepares a JVM like this one, with its class path. */
  public static Child java(Class<?> main, String... options) {
    return of(javaCommand(main, options));
  }

  /** Returns the command that starts a JVM like this one, with its class path. */
  public static List<String> javaCommand(Class<?> main, String... options) {
    List<String> command = new ArrayList<>(List.of(javaProgram()));
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return command;
  }

  /** Returns the path of this JVM's {@code java}. */
  public static String javaProgram() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** Adds arguments. */
  public Child arguments(String... arguments) {
    builder.command().addAll(List.of(arguments));
    return this;
  }

  /** Adds environment variables. */
  public Child environment(Map<String, String> variables) {
    builder.environment().putAll(variables);
    return this;
  }

  /** Sets the working directory. */
  public Child in(Path directory) {
    builder.directory(directory.toFile());
    return this;
  }

  /** Sets the file that standard input comes from. Otherwise it is empty. */
  public Child reading(Path input) {
    builder.redirectInput(input.toFile());
    return this;
  }

  /** Runs the process, and returns its output if it exits with zero. */
  public String output() throws IOException, InterruptedException {
    Ended ended = run();
    if (ended.code() != 0) {
      throw new AssertionError(
          builder.command().get(0) + " exited with " + ended.code() + ":\n" + ended.output());
    }
    return ended.output();
  }

  /** Runs the process, whatever it exits with. */
  public Ended run() throws IOException, InterruptedException {
    File output = Files.createTempFile("interlock-child", ".txt").toFile();
    Process process = builder.redirectOutput(output).start();
    try {
      process.getOutputStream().close();
      boolean inTime = process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      String text = new String(Files.readAllBytes(output.toPath()), StandardCharsets.UTF_8);
      if (!inTime) {
        throw new AssertionError(
            builder.command().get(0) + " did not end in " + TIMEOUT + ":\n" + text);
      }
      return new Ended(process.exitValue(), text);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      Files.delete(output.toPath());
    }
  }

  /** How a process ended. */
  public record Ended(int code, String output) {}
}
