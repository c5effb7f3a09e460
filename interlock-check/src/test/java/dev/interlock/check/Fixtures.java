package dev.interlock.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** Compiles and packs the programs that the tests check. */
final class Fixtures {
  static final String CLASS_PATH = System.getProperty("java.class.path");
  static final String IMPORTS = """
      import dev.interlock.lock.*; import dev.interlock.point.*; import java.util.*; \
      import java.util.concurrent.*;
      """;

  private Fixtures() {}

  static Path resource(String name) {
    try {
      return Path.of(Fixtures.class.getResource("/cases/" + name).toURI());
    } catch (URISyntaxException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Compiles a file into a new folder. */
  static Path compile(Path source, Path classes, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(
        "-proc:none",
        "-nowarn",
        "-cp",
        CLASS_PATH,
        "-d",
        Files.createDirectories(classes).toString()));
    arguments.addAll(List.of(options));
    arguments.add(source.toString());
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exitCode = ToolProvider.getSystemJavaCompiler()
        .run(null, errors, errors, arguments.toArray(String[]::new));
    assertThat(exitCode).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    return classes;
  }

  /** Compiles text, which starts at line 2 of Sample.java, into a new folder. */
  static Path compile(String text, Path classes, Path... dependencies) throws IOException {
    Path folder = Files.createDirectories(classes.resolveSibling(classes.getFileName() + "-src"));
    Path source = Files.writeString(folder.resolve("Sample.java"), IMPORTS + text);
    StringBuilder classPath = new StringBuilder(CLASS_PATH);
    for (Path dependency : dependencies) {
      classPath.append(File.pathSeparator).append(dependency);
    }
    return compile(source, classes, "-cp", classPath.toString());
  }

  /** Returns the files under a folder, by their paths after a prefix. */
  static Map<String, byte[]> entries(String prefix, Path folder) throws IOException {
    Map<String, byte[]> entries = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        entries.put(
            prefix + folder.relativize(file).toString().replace('\\', '/'),
            Files.readAllBytes(file));
      }
    }
    return entries;
  }

  static Path jar(Path file, Map<String, byte[]> entries) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return file;
  }

  static Report check(Path... classes) throws IOException {
    return check(Inputs.of(classes));
  }

  static Report check(Inputs inputs) throws IOException {
    return Checker.check(inputs, List.of()).report();
  }

  /** Returns the methods of a finding's locations, without repeats, as {@code Class.method}. */
  static List<String> methods(Finding finding) {
    return finding.locations().stream()
        .map(location -> location.className() + "." + location.method())
        .distinct()
        .toList();
  }
}
