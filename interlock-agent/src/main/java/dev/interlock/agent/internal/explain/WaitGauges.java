package dev.interlock.agent.internal.explain;

import dev.interlock.diagnosis.snapshot.ResourceType;
import dev.interlock.diagnosis.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.snapshot.Source;
import dev.interlock.diagnosis.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.snapshot.ThreadState;
import dev.interlock.diagnosis.snapshot.Wait;
import dev.interlock.metrics.internal.Readings;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the gauges of waits in progress from the watchdog's snapshots, so that they cost the host's
 * threads nothing. A lock is labelled by its class, which keeps the number of series small.
 */
public final class WaitGauges implements Source {
  private static final Pattern IDENTITY = Pattern.compile("@\\p{XDigit}+$");
  private static final Set<ResourceType> LOCKS = EnumSet.of(
      ResourceType.MONITOR, ResourceType.LOCK, ResourceType.STAMP, ResourceType.CONNECTIONS);

  /** One wait of one thread. */
  private record Sighting(long thread, long progress, String label) {}

  private volatile Map<Sighting, Long> since = Map.of();

  /** A source is called before a snapshot is filled in, so this reads the previous one. */
  private @Nullable SnapshotBuilder previous;

  private long previousNanos;

  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> threads) {
    Map<Sighting, Long> next = new HashMap<>();
    for (ThreadBuilder entry : previous == null ? List.<ThreadBuilder>of() : previous.threads()) {
      ThreadState thread = entry.build();
      Wait wait = thread.waiting();
      if (wait != null && LOCKS.contains(wait.resource().type())) {
        Sighting sighting =
            new Sighting(thread.id(), thread.progress(), wait.resource().label());
        next.put(sighting, since.getOrDefault(sighting, previousNanos));
      }
    }
    since = next;
    previous = snapshot;
    previousNanos = System.nanoTime();
  }

  /** Adds the waits that were last seen. */
  public void addTo(Readings readings) {
    long now = System.nanoTime();
    since.forEach((sighting, start) ->
        readings.waiting(IDENTITY.matcher(sighting.label).replaceFirst(""), now - start));
  }
}
