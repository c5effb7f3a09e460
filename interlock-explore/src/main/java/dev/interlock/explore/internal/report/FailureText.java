package dev.interlock.explore.internal.report;

import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Trace;
import dev.interlock.explore.internal.search.TokenText;
import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The message of a failed exploration. */
public final class FailureText {
  private FailureText() {}

  /**
   * Words a failure: what happened, the timeline, the token and perhaps a regression test.
   *
   * @param heading says which schedule this is
   */
  public static String of(
      Failure failure, Trace trace, String heading, String token, @Nullable String pinned) {
    List<String> lines = new ArrayList<>(List.of(failure.text()));
    if (!trace.steps().isEmpty()) {
      lines.add(heading + ", with " + Text.count(trace.preemptions(), "pre-emption")
          + (trace.faults().isEmpty() ? "" : " and " + Text.count(trace.faults().size(), "fault"))
          + ":");
      lines.addAll(Timeline.of(List.copyOf(trace.steps())));
    }
    lines.add(TokenText.LABEL + token);
    if (pinned != null) {
      lines.add("To pin it with gates:");
      lines.add(pinned);
    }
    return String.join("\n", lines);
  }
}
