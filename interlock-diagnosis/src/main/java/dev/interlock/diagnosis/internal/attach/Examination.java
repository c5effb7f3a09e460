package dev.interlock.diagnosis.internal.attach;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.dump.DumpReader;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.track.Diagnosis;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains another JVM: through the probe where that is allowed and safe, or else from dumps. */
public final class Examination {
  private static final Duration LONGEST_PROBE_GAP = Duration.ofMillis(500);

  private static final Duration END_POLL = Duration.ofMillis(50);
  private static final int END_TRIES = 20;
  private static final String PRINT_STREAM = "java.io.PrintStream";
  private static final String CLASS_PATH = "jdk.internal.loader.URLClassPath";

  private final Target target;
  private final Duration patience;
  private final String subject;

  private Examination(Target target, Duration patience) {
    this.target = target;
    this.patience = patience;
    this.subject = "process " + target.pid();
  }

  /**
   * Watches the target, and reports what has not moved for {@code patience} as a stall. If the
   * target ends meanwhile, the report says so and keeps what was confirmed by then.
   *
   * @throws IOException if the target does not answer
   */
  public static Report of(Target target, Duration patience, boolean mayProbe)
      throws IOException, InterruptedException {
    return of(target, null, patience, mayProbe);
  }

  /** Does the same, and spares the target one dump if the caller has taken one just now. */
  public static Report of(Target target, @Nullable String dump, Duration patience, boolean mayProbe)
      throws IOException, InterruptedException {
    Examination examination = new Examination(target, patience);
    Report.Builder report;
    try {
      report = examination.run(dump != null ? dump : target.threadDump(false), mayProbe);
    } catch (IOException failed) {
      if (!examination.hasEnded()) {
        throw failed;
      }
      report = Report.builder(examination.subject);
    }
    if (target.hasEnded()) {
      report.note("The process ended while it was being watched.");
    }
    return report.build();
  }

  private Report.Builder run(String first, boolean mayProbe)
      throws IOException, InterruptedException {
    Duration half = patience.dividedBy(2);
    String reason = "it was forbidden";
    if (mayProbe && wouldBlockProbe(target, first)) {
      reason = "loading it needs a lock that a thread of the target is stuck in";
    } else if (mayProbe) {
      try (ProbeSession probe = ProbeSession.open(target)) {
        return watch(
            probe::snapshot, half.compareTo(LONGEST_PROBE_GAP) < 0 ? half : LONGEST_PROBE_GAP);
      } catch (IOException failed) {
        reason = String.valueOf(failed.getMessage());
      }
    }
    return watch(new DumpSnapshots(target, DumpReader.first(first))::next, half)
        .notCovered(
            "Readers of locks, joins, futures and pools' queues, since the probe was not used: "
                + reason + ".");
  }

  /** A process closes its sockets a moment before it is seen to end. */
  private boolean hasEnded() {
    for (int tries = 0; tries < END_TRIES && !target.hasEnded(); tries++) {
      LockSupport.parkNanos(END_POLL.toNanos());
    }
    return target.hasEnded();
  }

  /**
   * The JVM loads an agent on its one attach listener, which extends the class path and, from JDK
   * 21 on, prints a warning. Were it to hang there, no tool could attach again.
   */
  private static boolean wouldBlockProbe(Target target, String first) throws IOException {
    Set<List<Long>> suspects = inTheWay(first);
    return !suspects.isEmpty()
        && !Collections.disjoint(suspects, inTheWay(target.threadDump(false)));
  }

  private static Set<List<Long>> inTheWay(String dump) throws IOException {
    if (!dump.contains(PRINT_STREAM) && !dump.contains(CLASS_PATH)) {
      return Set.of(); // Reading a large dump takes longer than all the rest.
    }
    return DumpReader.first(dump).threads().stream()
        .filter(Examination::isInTheWay)
        .map(thread -> List.of(thread.id(), thread.progress()))
        .collect(Collectors.toSet());
  }

  private static boolean isInTheWay(ThreadState thread) {
    List<Location> stack = thread.stack();
    return Stacks.has(stack, PRINT_STREAM, "")
        || (thread.state() == Thread.State.BLOCKED && Stacks.has(stack, CLASS_PATH, ""));
  }

  private Report.Builder watch(Snapshots snapshots, Duration gap)
      throws IOException, InterruptedException {
    Deque<Snapshot> first = new ArrayDeque<>(List.of(snapshots.next()));
    try {
      return Diagnosis.watch(
              () -> first.isEmpty() ? nextUnlessEnded(snapshots) : first.remove(), patience, gap)
          .report(subject);
    } catch (UncheckedIOException failed) {
      throw new IOException(failed.getMessage(), failed);
    }
  }

  private @Nullable Snapshot nextUnlessEnded(Snapshots snapshots) {
    try {
      return snapshots.next();
    } catch (IOException failed) {
      if (hasEnded()) {
        return null;
      }
      throw new UncheckedIOException(failed.getMessage(), failed);
    }
  }

  private interface Snapshots {
    Snapshot next() throws IOException;
  }
}
