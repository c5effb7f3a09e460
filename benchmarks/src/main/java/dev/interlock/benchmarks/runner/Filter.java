package dev.interlock.benchmarks.runner;

import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import java.util.List;
import java.util.Locale;

/**
 * Chooses rows. A term is the name of a section, or {@code SECTION/TEXT} for those of its rows
 * whose case or peer contains the text, in either case and with or without backquotes.
 */
record Filter(List<String> terms, boolean all) {
  List<Row> rowsOf(Section section) {
    if (terms.isEmpty()) {
      return all || section.byDefault() ? section.rows() : List.of();
    }
    return section.rows().stream()
        .filter(row -> terms.stream().anyMatch(term -> matches(term, section, row)))
        .toList();
  }

  /** Returns the terms that choose nothing. */
  List<String> unmatched(List<Section> sections) {
    return terms.stream()
        .filter(term -> sections.stream()
            .noneMatch(
                section -> section.rows().stream().anyMatch(row -> matches(term, section, row))))
        .toList();
  }

  static String title(Row row) {
    String peer = row.heading().get(1);
    return (row.heading().get(0) + (peer.isEmpty() ? "" : " beside " + peer)).replace("`", "");
  }

  private static boolean matches(String term, Section section, Row row) {
    String[] parts = term.split("/", 2);
    return parts[0].equals(section.name())
        && (parts.length == 1 || plain(title(row)).contains(plain(parts[1])));
  }

  private static String plain(String text) {
    return text.replace("`", "").toLowerCase(Locale.ROOT);
  }
}
