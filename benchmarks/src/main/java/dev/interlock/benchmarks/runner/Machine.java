package dev.interlock.benchmarks.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hardware and the JVM that a column was last measured on. */
final class Machine {
  static final List<List<String>> HEADINGS =
      List.of(List.of("Processor"), List.of("System"), List.of("JVM"));

  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

  private Machine() {}

  /** Returns a cell for each of {@link #HEADINGS}. */
  static List<String> describe() throws IOException {
    return List.of(
        Runtime.getRuntime().availableProcessors() + " cores of " + processor(),
        System.getProperty("os.name") + " " + System.getProperty("os.arch"),
        System.getProperty("java.vendor") + " " + System.getProperty("java.version"));
  }

  private static String processor() throws IOException {
    Matcher model = Pattern.compile("model name\\s*: (.*)")
        .matcher(Files.exists(CPU_INFO) ? Files.readString(CPU_INFO) : "");
    return model.find() ? model.group(1) : "an unknown processor";
  }
}
