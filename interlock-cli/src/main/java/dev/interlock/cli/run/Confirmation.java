package dev.interlock.cli.run;

import dev.interlock.cli.terminal.Progress;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Reruns the command to make predictions happen. A deadlock ends a rerun, so there is another for
 * as long as each confirms something, and then the same again with threads held in stages.
 */
final class Confirmation {
  private static final Duration MIN_HOLD = Duration.ofSeconds(2);
  private static final Duration MAX_HOLD = Duration.ofSeconds(10);
  private static final int HOLDS_PER_PREDICTION = 4;

  /** Time enough for a stall, which is all that a cycle of stamps proves. */
  private static final Duration SLACK = Duration.ofSeconds(20);

  private final Launcher launcher;
  private final Report first;
  private final Duration duration;
  private final List<Finding> findings;
  private int reruns;

  /** {@code first} is the report of the first run, which took {@code duration}. */
  Confirmation(Launcher launcher, Report first, Duration duration) {
    this.launcher = launcher;
    this.first = first;
    this.duration = duration;
    this.findings = new ArrayList<>(first.findings());
  }

  /** Returns the first run's report, with each prediction that happened marked as confirmed. */
  Report run() throws IOException, InterruptedException {
    for (boolean staged : new boolean[] {false, true}) {
      boolean confirmedSome = true;
      while (confirmedSome && !pending().isEmpty() && !launcher.wasSignalled()) {
        confirmedSome = rerun(staged);
      }
    }
    Report.Builder report = first.withFindings(findings).toBuilder();
    if (!pending().isEmpty()) {
      report.note("Predictions that did not happen in " + reruns + " reruns: "
          + pending().size()
          + ". They may need a schedule that was not tried, or be ruled out by something that"
          + " the agent does not see.");
    }
    return report.build();
  }

  private List<Finding> pending() {
    return findings.stream()
        .filter(finding -> finding.status() == Status.PREDICTED && finding.kind() == Kind.DEADLOCK)
        .toList();
  }

  private boolean rerun(boolean staged) throws IOException, InterruptedException {
    List<Finding> wanted = pending();
    Duration hold = hold();
    Duration limit = duration
        .multipliedBy(2)
        .plus(hold.multipliedBy((long) HOLDS_PER_PREDICTION * wanted.size()))
        .plus(SLACK);
    Outcome outcome;
    try (Progress progress =
        Progress.show("Rerun " + ++reruns + "; predictions left: " + wanted.size())) {
      outcome = launcher.rerun(wanted, hold, staged, limit);
    }
    for (Finding found : outcome.report().findings()) {
      if (found.status() == Status.CONFIRMED) {
        findings.replaceAll(
            old -> wanted.contains(old) && old.locations().equals(found.locations()) ? found : old);
      }
    }
    return pending().size() < wanted.size();
  }

  /** Two requests can have been as far apart as the run was long. */
  private Duration hold() {
    long millis = duration.plusSeconds(1).toMillis();
    return Duration.ofMillis(Math.max(MIN_HOLD.toMillis(), Math.min(millis, MAX_HOLD.toMillis())));
  }
}
