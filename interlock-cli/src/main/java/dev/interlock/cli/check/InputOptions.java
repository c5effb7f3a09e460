package dev.interlock.cli.check;

import dev.interlock.check.Inputs;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The classes that a command reads. */
final class InputOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Class folders, jars, or folders of jars.")
  private List<Path> classes = new ArrayList<>();

  @Option(
      names = {"--class-path", "--classpath", "-cp"},
      paramLabel = "PATHS",
      description = "Dependencies to follow calls into, written as for java.")
  private List<String> classPath = new ArrayList<>();

  @Option(
      names = "--tests",
      paramLabel = "PATH",
      description = "Test classes, read only for the points that they arm.")
  private List<Path> tests = new ArrayList<>();

  Inputs inputs() {
    List<Path> dependencies = classPath.stream()
        .flatMap(paths -> Arrays.stream(paths.split(File.pathSeparator, -1)))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry.endsWith("*") ? entry.substring(0, entry.length() - 1) : entry))
        .toList();
    return new Inputs(classes, dependencies, tests);
  }
}
