package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.snapshot.Hold;
import dev.interlock.diagnosis.snapshot.ResourceType;
import dev.interlock.diagnosis.snapshot.Snapshot;
import dev.interlock.diagnosis.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.snapshot.ThreadState;
import dev.interlock.diagnosis.snapshot.Wait;
import dev.interlock.internal.Daemons;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Virtual threads where no agent can list them: read from a dump, when something points to one. */
final class DumpedVirtualThreads {
  private static final int MAX_KEPT = 20_000;

  private final OwnDump dump = OwnDump.ofAllThreads();
  private List<ThreadState> kept = List.of();
  private Set<Long> missing = Set.of();

  /** For each kept thread, whether the last two dumps agreed on it. */
  private Map<Long, Boolean> confirmed = Map.of();

  void addTo(SnapshotBuilder snapshot, PlatformThreads platform) {
    Snapshot fresh = dump.take(snapshot.wantsEveryThread());
    if (fresh != null) {
      learn(snapshot, platform, fresh);
    }
    for (ThreadState thread : kept) {
      ThreadBuilder entry = snapshot.thread(thread.id(), thread.name());
      if (!confirmed.getOrDefault(thread.id(), false) && fresh == null) {
        entry.progress(System.nanoTime()); // One dump, read twice, must not confirm itself.
      }
      describe(entry, thread, platform.contains(thread.id()));
    }
    for (ThreadBuilder entry : snapshot.threads()) {
      if (entry.state() == Thread.State.NEW && missing.contains(entry.id())) {
        entry.state(Thread.State.TERMINATED);
      }
    }
  }

  private static void describe(ThreadBuilder entry, ThreadState thread, boolean platform) {
    Wait wait = thread.waiting();
    for (Hold hold : thread.holds()) {
      entry.holds(hold);
    }
    if (!platform && entry.state() == Thread.State.NEW) {
      entry.state(thread.state()).stack(thread.stack()).progress(thread.progress());
    }
    boolean unseen = !platform || entry.state() == Thread.State.RUNNABLE;
    if (wait != null
        && unseen
        && entry.statedWait() == null
        && (!platform || wait.resource().type() == ResourceType.MONITOR)) {
      entry.waits(wait).state(thread.state());
    }
  }

  private void learn(SnapshotBuilder snapshot, PlatformThreads platform, Snapshot fresh) {
    Map<Long, ThreadState> before = new HashMap<>();
    kept.forEach(thread -> before.put(thread.id(), thread));
    kept = fresh.threads().stream()
        .filter(thread -> snapshot.find(thread.id()) != null
            || !thread.holds().isEmpty()
            || thread.state() == Thread.State.BLOCKED
            || snapshot.wantsEveryThread())
        .filter(
            thread -> !thread.name().startsWith(Daemons.PREFIX) || platform.contains(thread.id()))
        .limit(MAX_KEPT)
        .toList();
    confirmed = new HashMap<>();
    kept.forEach(thread -> confirmed.put(thread.id(), thread.equals(before.get(thread.id()))));
    Set<Long> alive = fresh.threads().stream().map(ThreadState::id).collect(Collectors.toSet());
    boolean listsAll = !"false".equals(System.getProperty("jdk.trackAllThreads"));
    missing = snapshot.threads().stream()
        .map(ThreadBuilder::id)
        .filter(id -> listsAll && !alive.contains(id))
        .collect(Collectors.toSet());
    if (listsAll) {
      snapshot.coversVirtualThreads(kept.size() < MAX_KEPT ? 0 : alive.size() - MAX_KEPT);
    }
  }
}
