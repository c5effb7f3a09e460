package dev.interlock.diagnosis.internal.attach;

import dev.interlock.diagnosis.internal.dump.DumpReader;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Snapshots of another JVM from its dumps alone. */
final class DumpSnapshots {
  private final Target target;
  private Snapshot latest;

  DumpSnapshots(Target target, Snapshot first) {
    this.target = target;
    this.latest = first;
  }

  /** Asks for the owners of locks, which makes the target walk its heap, only if one is wanted. */
  Snapshot next() throws IOException {
    boolean lockWanted =
        latest.threads().stream().anyMatch(thread -> waitsFor(thread, ResourceType.LOCK));
    latest = DumpReader.first(target.threadDump(lockWanted));
    return hasVirtualThreads(latest)
        ? merge(latest, DumpReader.first(target.jsonThreadDump()))
        : latest;
  }

  private static boolean hasVirtualThreads(Snapshot platform) {
    return platform.threads().stream()
        .anyMatch(thread -> thread.name().startsWith("VirtualThread-"));
  }

  /**
   * Adds the virtual threads. The two dumps name objects differently, so where the JSON one tells
   * of monitors, as it does from JDK 25 on, every monitor is taken from it.
   */
  private static Snapshot merge(Snapshot platform, Snapshot all) {
    boolean monitors = all.threads().stream().anyMatch(thread -> !thread.holds().isEmpty());
    Map<Long, ThreadState> threads = new LinkedHashMap<>();
    platform.threads().forEach(thread -> threads.put(thread.id(), thread));
    for (ThreadState thread : all.threads()) {
      threads.merge(
          thread.id(),
          thread,
          (printed, json) -> monitors ? withMonitorsOf(json, printed) : printed);
    }
    return new Snapshot(List.copyOf(threads.values()), threads.size(), true, Map.of(), List.of());
  }

  private static ThreadState withMonitorsOf(ThreadState json, ThreadState printed) {
    List<Hold> holds = new ArrayList<>(json.holds());
    printed.holds().stream()
        .filter(hold -> hold.resource().type() != ResourceType.MONITOR)
        .forEach(holds::add);
    boolean onlyPrinted =
        waitsFor(printed, ResourceType.LOCK) || waitsFor(printed, ResourceType.CLASS_INIT);
    Wait wait = onlyPrinted ? printed.waiting() : json.waiting();
    return new ThreadState(
        json.id(),
        json.name(),
        json.state(),
        json.stack(),
        wait,
        holds,
        json.idle(),
        printed.progress(),
        null);
  }

  private static boolean waitsFor(ThreadState thread, ResourceType type) {
    Wait wait = thread.waiting();
    return wait != null && wait.resource().type() == type;
  }
}
