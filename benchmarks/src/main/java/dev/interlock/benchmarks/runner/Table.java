package dev.interlock.benchmarks.runner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cells of one generated table: for each row's heading, a cell for each JDK. */
final class Table {
  private static final String JDK = "JDK ";

  private final List<String> columns;
  private final Map<List<String>, Map<Integer, String>> rows = new LinkedHashMap<>();

  /** Takes the names of the heading's columns, and the headings of the rows there can be. */
  Table(List<String> columns, List<List<String>> headings) {
    this.columns = columns;
    headings.forEach(heading -> rows.put(heading, new HashMap<>()));
  }

  /** Sets a cell. One of a row that is no longer declared is dropped. */
  void put(List<String> heading, int jdk, String cell) {
    Map<Integer, String> row = rows.get(heading);
    if (row != null && !cell.isEmpty()) {
      row.put(jdk, cell);
    }
  }

  /** Takes the cells of a table that {@link #markdown} wrote. */
  void read(String markdown) {
    List<List<String>> lines =
        markdown.lines().filter(line -> line.startsWith("| ")).map(Table::cells).toList();
    for (int line = 1; line < lines.size(); line++) {
      List<String> names = lines.get(0);
      List<String> cells = lines.get(line);
      List<String> heading = columns.stream()
          .map(column -> names.contains(column) ? cells.get(names.indexOf(column)) : "")
          .toList();
      for (int i = 0; i < names.size(); i++) {
        if (names.get(i).startsWith(JDK)) {
          put(heading, Integer.parseInt(names.get(i).substring(JDK.length())), cells.get(i));
        }
      }
    }
  }

  /** Writes the rows that have a cell, without the columns that none of them fills. */
  String markdown() {
    List<Integer> jdks = rows.values().stream()
        .flatMap(row -> row.keySet().stream())
        .distinct()
        .sorted()
        .toList();
    List<List<String>> lines = new ArrayList<>();
    rows.forEach((heading, cells) -> {
      if (!cells.isEmpty()) {
        lines.add(join(heading, jdks.stream().map(jdk -> cells.getOrDefault(jdk, ""))));
      }
    });
    if (lines.isEmpty()) {
      return "";
    }
    List<String> names = join(columns, jdks.stream().map(jdk -> JDK + jdk));
    List<Integer> used = IntStream.range(0, names.size())
        .filter(i -> lines.stream().anyMatch(line -> !line.get(i).isEmpty()))
        .boxed()
        .toList();
    return line(names, used)
        + "|---".repeat(used.size())
        + "|\n"
        + lines.stream().map(cells -> line(cells, used)).collect(Collectors.joining());
  }

  private static List<String> join(List<String> heading, Stream<String> cells) {
    return Stream.concat(heading.stream(), cells).toList();
  }

  private static String line(List<String> cells, List<Integer> used) {
    return used.stream().map(cells::get).collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static List<String> cells(String line) {
    return Stream.of(line.substring(1, line.lastIndexOf('|')).split("\\|", -1))
        .map(String::strip)
        .toList();
  }
}
