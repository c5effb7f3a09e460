package dev.interlock.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs each benchmark of {@code ratios.txt} beside its peer, in one JMH run, and prints a Markdown
 * table. An argument is a regular expression that picks rows by their title.
 */
public final class Ratios {
  private static final String PACKAGE = Ratios.class.getPackageName() + ".";

  private Ratios() {}

  private record Row(String title, String benchmark, String peerTitle, String peer) {}

  public static void main(String[] arguments) throws IOException, RunnerException {
    Pattern wanted = Pattern.compile(arguments.length == 0 ? "" : arguments[0]);
    List<Row> rows =
        rows().stream().filter(row -> wanted.matcher(row.title).find()).toList();
    if (rows.isEmpty()) {
      throw new IllegalArgumentException("No row's title matches " + wanted);
    }
    ChainedOptionsBuilder options = new OptionsBuilder()
        .addProfiler(GCProfiler.class)
        .verbosity(VerboseMode.SILENT)
        .shouldFailOnError(true);
    for (Row row : rows) {
      options
          .include(Pattern.quote(PACKAGE + row.benchmark) + "$")
          .include(Pattern.quote(PACKAGE + row.peer) + "$");
    }
    Map<String, RunResult> results = new HashMap<>();
    new Runner(options.build())
        .run()
        .forEach(result -> results.put(result.getParams().getBenchmark(), result));

    System.out.println("| Case | ns | Bytes | Beside | ns | Ratio |\n|---|---|---|---|---|---|");
    for (Row row : rows) {
      RunResult own = Objects.requireNonNull(results.get(PACKAGE + row.benchmark), row.benchmark);
      double nanos = own.getPrimaryResult().getScore();
      double peerNanos = Objects.requireNonNull(results.get(PACKAGE + row.peer), row.peer)
          .getPrimaryResult()
          .getScore();
      Result<?> bytes = Objects.requireNonNull(own.getSecondaryResults().get("gc.alloc.rate.norm"));
      System.out.printf(
          "| %s | %.1f | %.0f | %s | %.1f | %s |%n",
          row.title, nanos, bytes.getScore(), row.peerTitle, peerNanos, ratio(nanos, peerNanos));
    }
  }

  private static String ratio(double nanos, double peerNanos) {
    return nanos < peerNanos
        ? "%.1fx faster".formatted(peerNanos / nanos)
        : "%.2fx the time".formatted(nanos / peerNanos);
  }

  private static List<Row> rows() throws IOException {
    try (InputStream table =
        Objects.requireNonNull(Ratios.class.getResourceAsStream("ratios.txt"))) {
      return new String(table.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(line -> line.split(" *\\| *", -1))
          .map(cells -> new Row(cells[0], cells[1], cells[2], cells[3]))
          .toList();
    }
  }
}
