package dev.interlock.agent.internal.explain;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.HeldLocks;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.finding.Location;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * For one snapshot: where the monitors were taken. The JVM knows only the frame, and gives the line
 * that it has reached. No hold is added here, since the hooks also list a monitor that its thread
 * is still entering, or has given up in a wait.
 */
final class MonitorSites implements SnapshotBuilder.TakenAt {
  private final Sites sites;
  private final Map<Long, TrackedThread> holders = new HashMap<>();

  MonitorSites(Sites sites) {
    this.sites = sites;
  }

  void note(TrackedThread tracked) {
    if (!tracked.holdsNothing()) {
      holders.put(tracked.id, tracked);
    }
  }

  @Override
  public @Nullable Location site(long threadId, Resource held) {
    TrackedThread holder = holders.get(threadId);
    if (holder == null || held.type() != ResourceType.MONITOR) {
      return null;
    }
    for (HeldLocks.Entry entry : holder.copy()) {
      if (Access.sort(entry.access) == Access.MONITOR
          && held.key().equals(Resource.keyOf(entry.lock))) {
        return sites.of(entry.access);
      }
    }
    return null;
  }
}
