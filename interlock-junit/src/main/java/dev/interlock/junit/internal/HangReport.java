package dev.interlock.junit.internal;

import dev.interlock.diagnosis.internal.track.Diagnosis;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.Mode;
import dev.interlock.internal.lock.ThreadLocks;
import dev.interlock.internal.point.Parked;
import dev.interlock.internal.point.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Words why a test hangs: what is parked, who holds what, and the wait graph's verdict. */
final class HangReport {
  private static final int MAX_THREADS = 20;

  // A deadlock outlives its test. This tells a later test that it was there before it began.
  private static final Map<List<Object>, Long> FIRST_REPORTED = new ConcurrentHashMap<>();

  private HangReport() {}

  /** Returns the report on the thread that runs a test which began at {@code beganNanos}. */
  static String of(Thread test, @Nullable Scope scope, long beganNanos) {
    return whereItIs(test) + ofOthers(scope, beganNanos);
  }

  /** Returns the report for a test that has itself stopped waiting. */
  static String ofOthers(@Nullable Scope scope, long beganNanos) {
    String parked = Parked.everywhere(scope).indented();
    return (parked.isEmpty() ? "\nNothing is parked at a point." : parked)
        + locks()
        + verdict(beganNanos);
  }

  private static String whereItIs(Thread test) {
    return Location.of(test.getStackTrace()).stream()
        .filter(BriefFindings::isUsers)
        .findFirst()
        .map(frame -> "\nThread " + Text.quoted(test.getName()) + " is at " + frame)
        .orElse("");
  }

  private static String locks() {
    List<ThreadLocks> threads = LockInspector.threads().stream()
        .filter(thread -> !thread.holds().isEmpty() || thread.waiting() != null)
        .sorted((one, other) -> other.holds().size() - one.holds().size())
        .toList();
    if (threads.isEmpty()) {
      return "\nNo Interlock lock is held.";
    }
    StringBuilder out = new StringBuilder("\nLocks:");
    threads.stream().limit(MAX_THREADS).forEach(thread -> describe(thread, out));
    int more = threads.size() - MAX_THREADS;
    return more > 0 ? out + "\n  and " + more + " more threads" : out.toString();
  }

  private static void describe(ThreadLocks thread, StringBuilder out) {
    out.append("\n  Thread ").append(Text.quoted(thread.name()));
    out.append(thread.thread() == null ? " (ended)" : "");
    for (ThreadLocks.Held held : thread.holds()) {
      out.append("\n    holds ").append(lock(held.lock(), held.mode()));
      out.append(held.site() == null ? "" : ", taken at " + held.site());
    }
    ThreadLocks.Wanted wanted = thread.waiting();
    if (wanted != null) {
      out.append("\n    wants ").append(lock(wanted.lock(), wanted.mode()));
      out.append(" at ").append(wanted.site());
    }
  }

  private static String lock(String name, Mode mode) {
    return Text.quoted(name) + " (" + mode.name().toLowerCase(Locale.ROOT) + ")";
  }

  private static String verdict(long beganNanos) {
    List<String> lines = new ArrayList<>();
    try {
      Diagnosis diagnosis = Diagnosis.ofThisJvm();
      diagnosis.findings().forEach(finding -> lines.add(word(finding, beganNanos)));
      diagnosis.notes().forEach(note -> lines.add("Note: " + Text.printable(note)));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return "";
    } catch (RuntimeException failed) {
      return "\nThe threads could not be diagnosed: " + failed;
    }
    return lines.isEmpty()
        ? "\nNo thread is known to wait for another, so look for a gate that was not released,"
            + " a lost wake-up, or work that is merely slow."
        : "\n" + String.join("\n", lines);
  }

  private static String word(Finding finding, long beganNanos) {
    List<Object> key = List.of(
        finding.summary(), finding.threads().stream().map(Participant::id).toList());
    boolean old = finding.kind().isProven()
        && FIRST_REPORTED.computeIfAbsent(key, unused -> System.nanoTime()) - beganNanos < 0;
    return old
        ? "Left over from an earlier test: " + Text.printable(finding.summary())
        : BriefFindings.text(finding);
  }
}
