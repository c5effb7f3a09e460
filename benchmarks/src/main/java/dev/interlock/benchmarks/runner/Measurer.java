package dev.interlock.benchmarks.runner;

import dev.interlock.benchmarks.Sections;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Figure;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Measures rows of one section on the JDK that it runs on. {@link Main} starts one for each section
 * and JDK, so an experiment can take this JVM for the one under test.
 */
final class Measurer {
  private final Map<Experiment, Map<String, Double>> measured = new HashMap<>();
  private final Set<Experiment> failed = new HashSet<>();

  /** Takes a folder for the tables, the section's name, and the terms of the filter. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Section section = Sections.ALL.stream()
        .filter(each -> each.name().equals(arguments[1]))
        .findAny()
        .orElseThrow();
    int jdk = Runtime.version().feature();
    Results results = new Results(Sections.ALL);
    List<String> machine = Machine.describe();
    for (int i = 0; i < machine.size(); i++) {
      results.table(Results.MACHINE).put(Machine.HEADINGS.get(i), jdk, machine.get(i));
    }
    Filter filter = new Filter(List.of(arguments).subList(2, arguments.length), true);
    List<Row> rows =
        filter.rowsOf(section).stream().filter(row -> row.runsOn(jdk)).toList();
    boolean complete = new Measurer().measure(rows, results.table(section.name()), jdk);
    for (String name : List.of(Results.MACHINE, section.name())) {
      Files.writeString(folder.resolve(name), results.table(name).markdown());
    }
    System.exit(complete ? 0 : 1);
  }

  /** Goes on after a row that fails, and returns whether none did. */
  boolean measure(List<Row> rows, Table table, int jdk) {
    boolean complete = true;
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      System.err.printf("  %d/%d %s: ", i + 1, rows.size(), Filter.title(row));
      try {
        String cell = row.cell(this::valueOf);
        table.put(row.heading(), jdk, cell);
        System.err.println(cell);
      } catch (IllegalStateException failure) {
        complete = false;
        System.err.println("FAILED. " + failure.getMessage());
        Stream.ofNullable(failure.getCause()).forEach(cause -> cause.printStackTrace(System.err));
      }
    }
    return complete;
  }

  private double valueOf(Figure figure) {
    Double value = measured.computeIfAbsent(figure.experiment(), this::run).get(figure.name());
    if (value == null || !Double.isFinite(value)) {
      throw new IllegalStateException("Its experiment gave no value for " + figure.name() + ".");
    }
    return value;
  }

  private Map<String, Double> run(Experiment experiment) {
    if (failed.contains(experiment)) {
      throw new IllegalStateException("Its experiment failed above.");
    }
    try {
      return experiment.run();
    } catch (Exception | AssertionError failure) {
      failed.add(experiment);
      throw new IllegalStateException("Its experiment threw:", failure);
    }
  }
}
