package dev.interlock.diagnosis.report.internal;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Status;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What every view says first. */
public final class Verdict {
  private Verdict() {}

  /** Returns the findings with hangs that happened first, and mere predictions last. */
  public static List<Finding> worstFirst(Report report) {
    return report.findings().stream()
        .sorted(Comparator.comparing((Finding finding) -> finding.status() == Status.PREDICTED)
            .thenComparing(Finding::kind))
        .toList();
  }

  /** Counts the findings by kind, as in {@code 3 findings: 2 deadlock, 1 stall}. */
  public static String tally(Report report) {
    int total = report.findings().size();
    if (total == 0) {
      return report.notCovered().isEmpty() ? "Nothing found" : "Nothing found in what was covered";
    }
    Map<String, Integer> counts = new LinkedHashMap<>();
    worstFirst(report).forEach(finding -> counts.merge(label(finding), 1, Integer::sum));
    return Words.count(total, "finding")
        + counts.entrySet().stream()
            .map(kind -> (total == 1 ? "" : kind.getValue() + " ") + kind.getKey())
            .collect(Collectors.joining(", ", ": ", ""));
  }

  /** Returns the kind, after the status unless it simply occurred. */
  public static String label(Finding finding) {
    String status = finding.status() == Status.OCCURRED ? "" : finding.status().id() + " ";
    return status + finding.kind().id();
  }

  /** Returns what was examined, with the number of its threads. */
  public static String scope(Report report) {
    return report.threadCount().isPresent()
        ? report.subject() + ", " + Words.count(report.threadCount().getAsInt(), "thread")
        : report.subject();
  }
}
