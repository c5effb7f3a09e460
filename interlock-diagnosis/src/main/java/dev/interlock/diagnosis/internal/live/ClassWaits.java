package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the threads that wait for a class to be initialised. They claim to be runnable but use no
 * CPU; one dump names their classes, and stays true for as long as they do not move.
 */
final class ClassWaits {
  private final OwnDump dump = OwnDump.ofPlatformThreads();
  private Map<Long, Long> askedAbout = Map.of();
  private Map<Long, Wait> waits = Map.of();
  private List<ThreadState> initialisers = List.of();

  /** States the waits of halted threads, and returns the initialisers, whose stacks are needed. */
  List<ThreadBuilder> addTo(SnapshotBuilder snapshot, List<Glance> halted, boolean urgent) {
    if (halted.stream().anyMatch(glance -> !isKnown(glance))) {
      Snapshot fresh = dump.take(urgent);
      if (fresh != null) {
        learn(fresh, halted);
      }
    }
    boolean any = false;
    for (Glance glance : halted) {
      Wait wait = waits.get(glance.id());
      if (wait != null && isKnown(glance)) {
        snapshot.thread(glance.id(), "").waits(wait);
        any = true;
      }
    }
    return any
        ? initialisers.stream()
            .map(thread -> snapshot.thread(thread.id(), thread.name()))
            .toList()
        : List.of();
  }

  private boolean isKnown(Glance glance) {
    Long progress = askedAbout.get(glance.id());
    return progress != null && progress == glance.progress();
  }

  private void learn(Snapshot fresh, List<Glance> halted) {
    askedAbout = new HashMap<>();
    halted.forEach(glance -> askedAbout.put(glance.id(), glance.progress()));
    waits = new HashMap<>();
    initialisers = new ArrayList<>();
    for (ThreadState thread : fresh.threads()) {
      Wait wait = thread.waiting();
      if (wait != null && wait.resource().type() == ResourceType.CLASS_INIT) {
        waits.put(thread.id(), wait);
      }
      if (Stacks.has(thread.stack(), "", "<clinit>")) {
        initialisers.add(thread);
      }
    }
  }
}
