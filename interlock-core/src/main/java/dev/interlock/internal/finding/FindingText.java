package dev.interlock.internal.finding;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import java.util.List;
import java.util.stream.Collectors;

/** The text view of a finding, for logs, terminals and test failures. */
public final class FindingText {
  private static final int NAMED_BYSTANDERS = 3;

  private FindingText() {}

  /** Words a finding with whole stacks. */
  public static String of(Finding finding) {
    return of(finding, Integer.MAX_VALUE);
  }

  /** Words a finding with at most {@code maxFrames} of each stack. */
  public static String of(Finding finding, int maxFrames) {
    StringBuilder out =
        new StringBuilder(title(finding) + ": " + Text.printable(finding.summary()));
    for (Participant thread : finding.threads()) {
      line(out, 1, "Thread " + Text.quoted(thread.name()));
      for (Participant.Held held : thread.holds()) {
        line(
            out,
            2,
            "holds " + held.what() + (held.site() == null ? "" : ", taken at " + held.site()));
      }
      if (thread.wants() != null) {
        line(out, 2, "wants " + thread.wants());
      }
      frames(out, 3, thread.stack(), maxFrames);
    }
    if (finding.threads().isEmpty()) {
      frames(out, 1, finding.locations(), Integer.MAX_VALUE);
    }
    if (!finding.bystanders().isEmpty()) {
      line(out, 1, "Queued behind it: " + folded(finding.bystanders()));
    }
    if (!finding.advice().isEmpty()) {
      line(out, 1, "Fix: " + finding.advice());
    }
    return out.toString();
  }

  private static String title(Finding finding) {
    if (finding.status() != Status.OCCURRED) {
      return finding.kind().id() + " (" + finding.status().id() + ")";
    }
    return finding.kind() == Kind.DEADLOCK
        ? "DEADLOCK DETECTED"
        : finding.kind().id();
  }

  private static void frames(StringBuilder out, int indent, List<Location> stack, int maxFrames) {
    stack.stream().limit(maxFrames).forEach(frame -> line(out, indent, "at " + frame));
    if (stack.size() > maxFrames) {
      line(out, indent, "... " + (stack.size() - maxFrames) + " more");
    }
  }

  private static String folded(List<String> names) {
    String first =
        names.stream().limit(NAMED_BYSTANDERS).map(Text::quoted).collect(Collectors.joining(", "));
    int rest = names.size() - NAMED_BYSTANDERS;
    return rest > 0 ? first + " and " + rest + " more" : first;
  }

  private static void line(StringBuilder out, int indent, String text) {
    out.append('\n').append("  ".repeat(indent)).append(Text.printable(text));
  }
}
