package dev.interlock.diagnosis.internal.track;

import dev.interlock.diagnosis.internal.graph.Notes;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "why does it hang?", asked once. To keep asking, use a {@link Tracker}.
 *
 * @param snapshot the first snapshot that was looked at
 * @param findings the hangs, the best proven first
 * @param notes what is merely worth a look, such as a working holder that others wait for
 */
public record Diagnosis(Snapshot snapshot, List<Finding> findings, List<String> notes) {
  private static final Duration GLANCE = Duration.ofMillis(200);
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final int FEWEST_LOOKS = 3;
  private static final Duration CONFIRMATION = Duration.ofMillis(100);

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
    snapshot.gaps().forEach(report::notCovered);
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
    return watch(new LiveJvm(List.of())::complete, GLANCE, GLANCE.dividedBy(2));
  }

  /**
   * Watches a process that somebody suspects of hanging. It returns as soon as nothing is left to
   * confirm, and otherwise once what has not moved for {@code patience} can be called a stall.
   *
   * @param snapshots takes a complete snapshot on each call; after the first, null ends the watch
   * @param gap the rest between two snapshots
   */
  public static Diagnosis watch(
      Supplier<@Nullable Snapshot> snapshots, Duration patience, Duration gap)
      throws InterruptedException {
    Tracker tracker = new Tracker(
        new Thresholds(patience, patience, patience, gap.plus(PAUSE)), System::nanoTime);
    Snapshot first = Objects.requireNonNull(snapshots.get(), "the first snapshot");
    Snapshot last = first;
    long taken = System.nanoTime();
    List<Hang> active = tracker.update(first).active();
    Duration limit = patience;
    for (int looks = 1;
        looks < FEWEST_LOOKS || (tracker.isUnsettled() && tracker.elapsed().compareTo(limit) < 0);
        looks++) {
      boolean confirming = looks < FEWEST_LOOKS && tracker.seesProof();
      long rest = Math.min(gap.toNanos(), confirming ? CONFIRMATION.toNanos() : Long.MAX_VALUE);
      TimeUnit.NANOSECONDS.sleep(taken + rest - System.nanoTime());
      Snapshot next = snapshots.get();
      taken = System.nanoTime();
      if (next == null) {
        break;
      }
      last = next;
      active = tracker.update(next).active();
      if (looks == 1) {
        // Some waits show only from the second snapshot on, and must then last for the whole time.
        limit = patience.plus(tracker.elapsed());
      }
    }
    return of(first, last, active.stream().map(Hang::finding).toList());
  }

  private static Diagnosis of(Snapshot first, Snapshot last, List<Finding> faults) {
    List<Finding> hangs = faults.stream().filter(fault -> fault.kind().isHang()).toList();
    List<String> notes = new ArrayList<>();
    faults.stream()
        .filter(fault -> !fault.kind().isHang())
        .forEach(fault -> notes.add("A long hold: " + fault.summary()));
    notes.addAll(Notes.timedCycles(last));
    notes.addAll(Notes.ownerless(last, hangs));
    return new Diagnosis(first, hangs, notes);
  }
}
