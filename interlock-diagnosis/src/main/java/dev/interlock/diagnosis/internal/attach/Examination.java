package dev.interlock.diagnosis.internal.attach;

import dev.interlock.diagnosis.Diagnosis;
import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.dump.DumpReader;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.snapshot.Snapshot;
import dev.interlock.diagnosis.snapshot.ThreadState;
import dev.interlock.finding.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Explains another JVM: through the probe where that is allowed and safe, or else from dumps. */
public final class Examination {
  private static final Duration LONGEST_PROBE_GAP = Duration.ofMillis(500);

  private Examination() {}

  /**
   * Watches the target, and reports what has not moved for {@code patience} as a stall.
   *
   * @throws IOException if the target does not answer, or ends meanwhile
   */
  public static Report of(Target target, Duration patience, boolean mayProbe)
      throws IOException, InterruptedException {
    String subject = "process " + target.pid();
    Duration half = patience.dividedBy(2);
    Snapshot first = DumpReader.first(target.threadDump(false));
    String reason = "it was forbidden";
    if (mayProbe && wouldBlockProbe(target, first)) {
      reason = "loading it needs a lock that a thread of the target is stuck in";
    } else if (mayProbe) {
      try (ProbeSession probe = ProbeSession.open(target)) {
        return watch(
                probe::snapshot,
                patience,
                half.compareTo(LONGEST_PROBE_GAP) < 0 ? half : LONGEST_PROBE_GAP)
            .report(subject)
            .build();
      } catch (IOException failed) {
        reason = String.valueOf(failed.getMessage());
      }
    }
    return watch(new DumpSnapshots(target, first)::next, patience, half)
        .report(subject)
        .notCovered(
            "Readers of locks, joins, futures and pools' queues, since the probe was not used: "
                + reason + ".")
        .build();
  }

  /**
   * The JVM loads an agent on its one attach listener, which extends the class path and, from JDK
   * 21 on, prints a warning. Were it to hang there, no tool could attach again.
   */
  private static boolean wouldBlockProbe(Target target, Snapshot first) throws IOException {
    Set<List<Long>> suspects = inTheWay(first);
    return !suspects.isEmpty()
        && !Collections.disjoint(suspects, inTheWay(DumpReader.first(target.threadDump(false))));
  }

  private static Set<List<Long>> inTheWay(Snapshot dump) {
    return dump.threads().stream()
        .filter(Examination::isInTheWay)
        .map(thread -> List.of(thread.id(), thread.progress()))
        .collect(Collectors.toSet());
  }

  private static boolean isInTheWay(ThreadState thread) {
    List<Location> stack = thread.stack();
    return Stacks.has(stack, "java.io.PrintStream", "")
        || (thread.state() == Thread.State.BLOCKED
            && Stacks.has(stack, "jdk.internal.loader.URLClassPath", ""));
  }

  private static Diagnosis watch(Snapshots snapshots, Duration patience, Duration gap)
      throws IOException, InterruptedException {
    try {
      return Diagnosis.watch(
          () -> {
            try {
              return snapshots.next();
            } catch (IOException failed) {
              throw new UncheckedIOException(failed);
            }
          },
          patience,
          gap);
    } catch (UncheckedIOException failed) {
      throw new IOException(
          failed.getCause() == null ? null : failed.getCause().getMessage(), failed);
    }
  }

  private interface Snapshots {
    Snapshot next() throws IOException;
  }
}
