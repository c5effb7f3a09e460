package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.internal.track.Hang;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.internal.Words;
import dev.interlock.finding.Finding;
import dev.interlock.internal.Log;
import dev.interlock.internal.Text;
import dev.interlock.internal.finding.FindingStore;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The faults that last and those that have cleared. It announces each change once. One thread
 * records at a time; any may read.
 */
final class Ledger {
  private static final int MAX_CLEARED = 64;
  private static final AtomicLong OCCURRENCES = new AtomicLong();

  /** What any watchdog has put in the process's store; a ledger knows better if it still lasts. */
  private static final Set<Finding> STORED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private record Entries(List<Trouble> active, List<Hang> clearedHangs, List<Hang> clearedDelays) {}

  private final Listeners listeners;
  private volatile Entries entries = new Entries(List.of(), List.of(), List.of());

  Ledger(Listeners listeners) {
    this.listeners = listeners;
  }

  List<Trouble> active() {
    return entries.active;
  }

  /** Replaces the active troubles. */
  void record(List<Trouble> troubles) {
    Entries before = entries;
    if (troubles.isEmpty() && before.active.isEmpty()) {
      return;
    }
    Map<String, Trouble> gone = new LinkedHashMap<>();
    before.active.forEach(trouble -> gone.put(trouble.hang().id(), trouble));
    List<Finding> started = new ArrayList<>();
    for (Trouble trouble : troubles) {
      Trouble old = gone.remove(trouble.hang().id());
      if (old == null || old.finding().kind() != trouble.finding().kind()) {
        started.add(trouble.finding());
      }
    }
    List<Hang> cleared = gone.values().stream().map(Trouble::hang).toList();
    started.forEach(Ledger::store);
    entries = new Entries(
        List.copyOf(troubles),
        latest(before.clearedHangs, cleared, true),
        latest(before.clearedDelays, cleared, false));
    for (Hang hang : cleared) {
      Log.write(Level.INFO, Text.printable(clearance(hang)));
      listeners.tell(listener -> listener.cleared(hang.finding(), hang.age()));
    }
    started.forEach(finding -> listeners.tell(listener -> listener.found(finding)));
  }

  /** A hang stays a finding once it has cleared; a long hold or a loop's delay becomes a note. */
  void addTo(Report.Builder report) {
    Entries now = entries;
    now.active.forEach(trouble -> report.finding(trouble.finding()));
    now.clearedHangs.forEach(hang -> report.finding(hang.finding()).note(clearance(hang)));
    now.clearedDelays.forEach(hang -> report.note(clearance(hang)));
    FindingStore.recent().stream()
        .filter(other -> !STORED.contains(other))
        .forEach(report::finding);
  }

  private static void store(Finding finding) {
    STORED.remove(finding); // Or an equal one, which the store drops sooner, would stay the key.
    STORED.add(finding);
    FindingStore.report(finding.kind(), OCCURRENCES.incrementAndGet(), () -> finding);
  }

  private static List<Hang> latest(List<Hang> earlier, List<Hang> cleared, boolean hangs) {
    List<Hang> all = new ArrayList<>(earlier);
    cleared.stream().filter(hang -> hang.finding().kind().isHang() == hangs).forEach(all::add);
    return List.copyOf(all.subList(Math.max(0, all.size() - MAX_CLEARED), all.size()));
  }

  private static String clearance(Hang hang) {
    return "The %s has cleared after about %s: %s"
        .formatted(
            hang.finding().kind().id(),
            Words.seconds(hang.age().toMillis() / 1e3),
            hang.finding().summary());
  }
}
