package dev.interlock.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.testing.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A JVM that runs one of the test programs, normally with the packaged agent. */
final class AgentJvm implements AutoCloseable {
  static final String JAR = System.getProperty("agent.jar");
  private static final long PATIENCE_SECONDS = 120;

  private final Path folder;
  private final Process process;
  private Path reports;

  private AgentJvm(Path parent, List<String> flags, String options, List<String> program)
      throws IOException {
    folder = Files.createTempDirectory(parent, "jvm");
    reports = folder.resolve("out");
    List<String> command = new ArrayList<>();
    command.add(Child.javaProgram());
    command.addAll(flags);
    if (options != null) {
      command.add("-javaagent:" + JAR + "=out=" + reports + options);
    }
    command.addAll(program);
    process = new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("output").toFile())
        .start();
  }

  /** Starts a program; {@code options} follow the agent's {@code out}, and null means no agent. */
  static AgentJvm start(
      Path folder, List<String> flags, String options, Class<?> main, String... arguments)
      throws IOException {
    List<String> program = new ArrayList<>(List.of("-cp", classPath(), main.getName()));
    program.addAll(List.of(arguments));
    return new AgentJvm(folder, flags, options, program);
  }

  /** Without the agent's loose classes, which would shadow its jar. */
  private static String classPath() {
    Path loose = Path.of(JAR).resolveSibling("classes");
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !Path.of(entry).equals(loose))
        .collect(Collectors.joining(File.pathSeparator));
  }

  static AgentJvm start(Path folder, List<String> program) throws IOException {
    return new AgentJvm(folder, List.of(), "", program);
  }

  /** Looks for the report elsewhere. */
  AgentJvm savingIn(Path other) {
    reports = other;
    return this;
  }

  int exitCode() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).as("ended").isTrue();
    return process.exitValue();
  }

  /** Waits for a clean end, and returns both output streams. */
  String output() throws IOException, InterruptedException {
    assertThat(exitCode()).as(outputSoFar()).isZero();
    return outputSoFar();
  }

  String outputSoFar() throws IOException {
    return Files.readString(folder.resolve("output"));
  }

  /** Waits for a clean end, and returns the report; an empty one if none was written. */
  Report finalReport() throws IOException, InterruptedException {
    output();
    return report();
  }

  /** Returns the first report that is complete, or the last one if none is in time. */
  Report awaitReport(Predicate<Report> complete) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    Report report = report();
    while (!complete.test(report) && System.nanoTime() - deadline < 0) {
      assertThat(process.waitFor(100, TimeUnit.MILLISECONDS)).as(outputSoFar()).isFalse();
      report = report();
    }
    return report;
  }

  private Report report() throws IOException {
    File[] jvms = reports.toFile().listFiles();
    Path json =
        jvms == null || jvms.length == 0 ? null : jvms[0].toPath().resolve(ReportFiles.JSON);
    return json != null && Files.exists(json)
        ? ReportJson.read(json)
        : Report.builder("").build();
  }

  @Override
  public void close() {
    process
        .destroyForcibly()
        .onExit()
        .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
  }
}
