package dev.interlock.agent.internal.explain;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Source;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Location;
import dev.interlock.internal.lock.Mode;
import dev.interlock.metrics.internal.Readings;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows the waits in progress through the watchdog's snapshots, so that they cost the host's
 * threads nothing. That feeds the gauges, and times the long waits for monitors, which have no
 * contended path that could be hooked.
 */
public final class WaitGauges implements Source {
  private static final Set<ResourceType> LOCKS = EnumSet.of(
      ResourceType.MONITOR, ResourceType.LOCK, ResourceType.STAMP, ResourceType.CONNECTIONS);

  /** One wait of one thread. */
  private record Sighting(long thread, long progress, Resource lock) {}

  /** When a wait was first seen, and where; its stack is read once it has been seen twice. */
  private record Span(
      long firstNanos, boolean seenTwice, @Nullable Location site) {}

  private final WaitTimes times;
  private volatile Map<Sighting, Span> waits = Map.of();

  /** A source is called before a snapshot is filled in, so this reads the previous one. */
  private @Nullable SnapshotBuilder previous;

  private long previousNanos;

  /** Creates a source that adds each long wait for a monitor to {@code times}. */
  public WaitGauges(WaitTimes times) {
    this.times = times;
  }

  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> threads) {
    Map<Sighting, Span> next = new HashMap<>();
    for (ThreadBuilder entry : previous == null ? List.<ThreadBuilder>of() : previous.threads()) {
      ThreadState thread = entry.build();
      Wait wait = thread.waiting();
      if (wait != null && LOCKS.contains(wait.resource().type())) {
        Sighting sighting = new Sighting(thread.id(), thread.progress(), wait.resource());
        Span old = waits.get(sighting);
        long first = old == null ? previousNanos : old.firstNanos;
        next.put(sighting, new Span(first, old != null, Stacks.site(thread.stack())));
      }
    }
    waits.forEach((sighting, span) -> {
      if (!next.containsKey(sighting)) {
        ended(sighting.lock, span);
      }
    });
    waits = next;
    previous = snapshot;
    previousNanos = System.nanoTime();
  }

  /** A wait that was seen once may have been ever so short. */
  private void ended(Resource lock, Span span) {
    Location site = span.site;
    if (lock.type() == ResourceType.MONITOR && span.seenTwice && site != null) {
      String method = site.className() + "." + site.method();
      times.add(lock, method, Mode.EXCLUSIVE, previousNanos - span.firstNanos);
    }
  }

  /** Adds the waits that were last seen. */
  public void addTo(Readings readings) {
    long now = System.nanoTime();
    waits.forEach((sighting, span) ->
        readings.waiting(WaitTimes.label(sighting.lock), now - span.firstNanos));
  }
}
