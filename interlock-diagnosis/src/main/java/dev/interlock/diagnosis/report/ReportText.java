package dev.interlock.diagnosis.report;

import dev.interlock.diagnosis.report.internal.LockAdvice;
import dev.interlock.diagnosis.report.internal.Verdict;
import dev.interlock.finding.Finding;
import dev.interlock.internal.Text;
import dev.interlock.internal.finding.FindingText;
import java.util.List;

/** A report for a terminal: the verdict, each finding, then what else is worth knowing. */
public final class ReportText {
  private static final int MAX_FRAMES = 16;
  private static final int MAX_LISTED = 20;

  private ReportText() {}

  /** Returns the lines, each with its line feed. The first is the verdict. */
  public static String of(Report report) {
    StringBuilder out = new StringBuilder(Verdict.tally(report));
    out.append(" (").append(Text.printable(Verdict.scope(report))).append(")\n");
    for (Finding finding : Verdict.worstFirst(report)) {
      out.append('\n').append(FindingText.of(finding, MAX_FRAMES)).append('\n');
    }
    list(out, "Notes", report.notes());
    list(out, "Advice", LockAdvice.of(report.locks()));
    list(out, "Not covered", report.notCovered());
    return out.toString();
  }

  private static void list(StringBuilder out, String title, List<String> items) {
    if (items.isEmpty()) {
      return;
    }
    out.append('\n').append(title).append(":\n");
    items.stream()
        .limit(MAX_LISTED)
        .forEach(item -> out.append("  - ").append(Text.printable(item)).append('\n'));
    if (items.size() > MAX_LISTED) {
      out.append("  ... " + (items.size() - MAX_LISTED) + " more in the full report\n");
    }
  }
}
