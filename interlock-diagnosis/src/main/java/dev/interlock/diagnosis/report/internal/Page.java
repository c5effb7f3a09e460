package dev.interlock.diagnosis.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.diagnosis.report.LockRow;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What the page's templates need besides the report: its own assets, its caps and its orders. */
public final class Page {
  /** Findings beyond these are only counted; {@code findings.json} has them all. */
  public static final int MAX_FINDINGS = 500;

  /** The most threads of one finding that are shown with their stacks. */
  public static final int MAX_THREADS = 24;

  /** The most rows of a table or a list. */
  public static final int MAX_ROWS = 500;

  public static final String STYLE = asset("report.css");
  public static final String SCRIPT = asset("report.js");

  private Page() {}

  public static <T> List<T> first(List<T> items, int limit) {
    return items.subList(0, Math.min(limit, items.size()));
  }

  /** Returns the rows with the most time spent waiting first, then the most spent holding. */
  public static List<LockRow> worstFirst(List<LockRow> rows) {
    return rows.stream()
        .sorted(Comparator.comparingDouble(LockRow::waitSeconds)
            .thenComparingDouble(LockRow::holdSeconds)
            .reversed())
        .toList();
  }

  /** Heads the first finding, whose summary stands just above it as the verdict. */
  public static String subtitle(Finding finding) {
    return first(finding.locations(), 2).stream()
        .map(Location::toString)
        .distinct()
        .collect(Collectors.joining(" and ", finding.locations().isEmpty() ? "" : "at ", ""));
  }

  /** Returns the class that colours a finding. */
  public static String tone(Finding finding) {
    return finding.kind().isHang() && finding.status() != Status.PREDICTED ? "bad" : "warn";
  }

  /** Returns the class that colours the verdict. */
  public static String tone(Report report) {
    return Verdict.worstFirst(report).stream().findFirst().map(Page::tone).orElse("good");
  }

  private static String asset(String name) {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
