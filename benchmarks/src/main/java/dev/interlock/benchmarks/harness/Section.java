package dev.interlock.benchmarks.harness;

import java.util.List;

/**
 * One table of {@code docs/performance.md}, which stands there between {@code <!-- table NAME -->}
 * and {@code <!-- end -->}.
 *
 * @param byDefault whether a run with no filter measures it
 */
public record Section(String name, boolean byDefault, List<Row> rows) {
  public Section {
    rows = List.copyOf(rows);
    if (rows.stream().map(Row::heading).distinct().count() < rows.size()) {
      throw new IllegalArgumentException("Two rows of " + name + " read the same");
    }
  }

  public static Section of(String name, Row... rows) {
    return of(name, List.of(rows));
  }

  public static Section of(String name, List<Row> rows) {
    return new Section(name, true, rows);
  }

  /** Leaves a slow section out, unless a filter names it or {@code --all} is given. */
  public Section onRequest() {
    return new Section(name, false, rows);
  }
}
