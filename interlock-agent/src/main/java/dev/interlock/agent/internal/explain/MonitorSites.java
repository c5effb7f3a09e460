package dev.interlock.agent.internal.explain;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.HeldLocks;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Says where the monitors of a finding were taken. The JVM knows only the frame, and gives the line
 * that it has reached. No hold is added here, since the hooks also list a monitor that its thread
 * is still entering, or has given up in a wait.
 */
public final class MonitorSites {
  private MonitorSites() {}

  /** Returns the finding with the hooks' site for each monitor that its threads still hold. */
  public static Finding correct(Finding found, Sites sites) {
    Set<Long> ids = found.threads().stream().map(Participant::id).collect(Collectors.toSet());
    Map<Long, HeldLocks.Entry[]> holds = new HashMap<>();
    for (TrackedThread tracked : Threads.live()) {
      if (ids.contains(tracked.id)) {
        holds.put(tracked.id, tracked.copy());
      }
    }
    List<Participant> threads = found.threads().stream()
        .map(thread ->
            correct(thread, holds.getOrDefault(thread.id(), new HeldLocks.Entry[0]), sites))
        .toList();
    return new Finding(
        found.kind(),
        found.status(),
        found.summary(),
        found.advice(),
        threads,
        found.locations(),
        found.bystanders());
  }

  private static Participant correct(Participant thread, HeldLocks.Entry[] entries, Sites sites) {
    List<Participant.Held> holds =
        thread.holds().stream().map(held -> correct(held, entries, sites)).toList();
    return new Participant(thread.name(), thread.id(), holds, thread.wants(), thread.stack());
  }

  private static Participant.Held correct(
      Participant.Held held, HeldLocks.Entry[] entries, Sites sites) {
    for (HeldLocks.Entry entry : entries) {
      if (Access.sort(entry.access) == Access.MONITOR
          && held.what().equals(Resource.of(ResourceType.MONITOR, entry.lock).label())) {
        Location site = sites.of(entry.access);
        return site == null ? held : new Participant.Held(held.what(), site);
      }
    }
    return held;
  }
}
