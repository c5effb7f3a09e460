package dev.interlock.benchmarks.runner;

import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a run has measured, as the tables of the page. The page is also where earlier results are
 * kept: merging replaces the cells that this run measured, and keeps the rest.
 */
final class Results {
  static final String MACHINE = "machine";
  static final String DURATIONS = "durations";

  private static final Pattern BLOCK =
      Pattern.compile("<!-- table (\\S+) -->\\R(.*?)<!-- end -->", Pattern.DOTALL);

  private final List<Section> sections;
  private final Map<String, Table> tables = new LinkedHashMap<>();

  Results(List<Section> sections) {
    this.sections = sections;
    tables.put(MACHINE, new Table(List.of("Machine"), Machine.HEADINGS));
    for (Section section : sections) {
      tables.put(
          section.name(),
          new Table(
              List.of("Case", "Beside", "Target"),
              section.rows().stream().map(Row::heading).toList()));
    }
    tables.put(
        DURATIONS,
        new Table(
            List.of("Section", "Runs"),
            sections.stream().map(Results::durationHeading).toList()));
  }

  static List<String> durationHeading(Section section) {
    return List.of("`" + section.name() + "`", section.byDefault() ? "by default" : "on request");
  }

  Table table(String name) {
    Table table = tables.get(name);
    if (table == null) {
      throw new IllegalArgumentException("The page has a table that no section declares: " + name);
    }
    return table;
  }

  /** Returns the tables that have cells, each under its name. */
  String text() {
    StringBuilder text = new StringBuilder();
    tables.forEach((name, table) -> {
      String markdown = table.markdown();
      text.append(markdown.isEmpty() ? "" : "\n## " + name + "\n\n" + markdown);
    });
    return text.toString();
  }

  /** Returns the page with these results in it. It must have a place for every table. */
  String mergeInto(String page) {
    for (String name : tables.keySet()) {
      if (BLOCK.matcher(page).results().noneMatch(block -> block.group(1).equals(name))) {
        throw new IllegalArgumentException(
            "The page needs the lines <!-- table " + name + " --> and <!-- end -->");
      }
    }
    Results merged = new Results(sections);
    return BLOCK.matcher(page).replaceAll(block -> {
      String name = block.group(1);
      Table table = merged.table(name);
      table.read(block.group(2));
      table.read(table(name).markdown());
      return Matcher.quoteReplacement(
          "<!-- table " + name + " -->\n\n" + table.markdown() + "\n<!-- end -->");
    });
  }
}
