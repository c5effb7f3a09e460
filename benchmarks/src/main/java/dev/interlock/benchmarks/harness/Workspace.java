package dev.interlock.benchmarks.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the built product and the benchmarks' own files are. */
public final class Workspace {
  public static final Path DISTRIBUTION = Path.of("interlock-cli/target/dist").toAbsolutePath();
  private static final Path WORK = Path.of("benchmarks/target/work").toAbsolutePath();

  private Workspace() {}

  /** Makes an input. */
  public interface Filler {
    void fill(Path folder) throws IOException, InterruptedException;
  }

  /** Returns the command line of the built {@code interlock}. */
  public static List<String> interlock(Object... arguments) {
    return Stream.concat(Stream.of(DISTRIBUTION.resolve("bin/interlock")), Stream.of(arguments))
        .map(String::valueOf)
        .toList();
  }

  /** Returns a program of the JDK being measured, such as {@code jstack}. */
  public static String jdkTool(String name) {
    return Jdk.current().tool(name);
  }

  /** Returns the command that compiles a file into a folder, for any JDK that is measured. */
  public static List<String> javac(Path source, String classPath, Path folder) {
    return List.of(
        jdkTool("javac"),
        "-proc:none",
        "--release=17",
        "-cp",
        classPath,
        "-d",
        folder.toString(),
        source.toString());
  }

  /** Returns this JVM's class path without the jars whose names start so. */
  public static String classPathWithout(String... jars) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(
            entry -> Stream.of(jars).noneMatch(Path.of(entry).getFileName().toString()::startsWith))
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** Returns a class path for the example, without the logging libraries that it would adopt. */
  public static String exampleClassPath() {
    return classPathWithout("reload4j", "slf4j");
  }

  /** Returns a folder that lasts from one run to the next. */
  public static Path folder(String name) throws IOException {
    return Files.createDirectories(WORK.resolve(name));
  }

  /** Returns a folder with nothing in it. */
  public static Path emptyFolder(String name) throws IOException {
    delete(folder(name));
    return folder(name);
  }

  /** Returns a folder that is filled by the first run that wants it. */
  public static Path once(String name, Filler filler) throws IOException, InterruptedException {
    Path filled = folder(name).resolve(".filled");
    if (!Files.exists(filled)) {
      filler.fill(emptyFolder(name));
      Files.createFile(filled);
    }
    return folder(name);
  }

  /** Deletes a folder and all in it. */
  public static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
