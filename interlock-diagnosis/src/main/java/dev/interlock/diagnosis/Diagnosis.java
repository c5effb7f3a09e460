package dev.interlock.diagnosis;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.snapshot.Snapshot;
import dev.interlock.diagnosis.snapshot.ThreadState;
import dev.interlock.finding.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The answer to "why does it hang?", asked once. To keep asking, use a {@link Tracker}.
 *
 * @param snapshot the first snapshot that was looked at
 * @param findings the hangs, the best proven first
 * @param notes what is merely worth a look, such as a working holder that others wait for
 */
public record Diagnosis(Snapshot snapshot, List<Finding> findings, List<String> notes) {
  private static final Duration GLANCE = Duration.ofMillis(200);
  private static final Duration LONGEST_GAP = Duration.ofMillis(500);

  /** Creates a diagnosis with copies of the lists. */
  public Diagnosis {
    findings = List.copyOf(findings);
    notes = List.copyOf(notes);
  }

  /** Starts a report with the findings, the notes and every thread of the snapshot. */
  public Report.Builder report(String subject) {
    Report.Builder report =
        Report.builder(subject).findings(findings).threadCount(snapshot.threadCount());
    notes.forEach(report::note);
    for (ThreadState thread : snapshot.threads()) {
      if (thread.state() != Thread.State.NEW) {
        report.thread(thread.name(), thread.state().name(), thread.stack());
      }
    }
    return report;
  }

  /**
   * Explains this JVM to a caller that has already waited too long, such as a test's time-out. It
   * takes about 200 ms, and what has not moved in that time counts as a stall.
   */
  public static Diagnosis ofThisJvm() throws InterruptedException {
    return watch(new LiveJvm(List.of())::complete, GLANCE);
  }

  /**
   * Watches a process that somebody suspects of hanging. It returns as soon as nothing is left to
   * confirm, and otherwise once what has not moved for {@code patience} can be called a stall.
   *
   * @param snapshots takes a complete snapshot on each call
   */
  public static Diagnosis watch(Supplier<Snapshot> snapshots, Duration patience)
      throws InterruptedException {
    long gap = Math.max(1, Math.min(patience.toMillis() / 2, LONGEST_GAP.toMillis()));
    Duration pause = LONGEST_GAP.multipliedBy(4);
    Tracker tracker =
        new Tracker(new Thresholds(patience, patience, patience, pause), System::nanoTime);
    // Some waits show only from the second snapshot on, and must then last for the whole time.
    Duration limit = patience.plusMillis(3 * gap);
    Snapshot first = snapshots.get();
    Tracker.Update update = tracker.update(first);
    for (int looks = 1;
        looks < 3 || (tracker.isUnsettled() && tracker.elapsed().compareTo(limit) < 0);
        looks++) {
      Thread.sleep(gap);
      update = tracker.update(snapshots.get());
    }
    List<Finding> findings = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (Hang hang : update.active()) {
      if (hang.finding().kind().isHang()) {
        findings.add(hang.finding());
      } else {
        notes.add(hang.finding().summary());
      }
    }
    return new Diagnosis(first, findings, notes);
  }
}
