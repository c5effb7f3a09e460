package dev.interlock.diagnosis.internal.track;

import dev.interlock.diagnosis.internal.graph.Fault;
import dev.interlock.diagnosis.internal.graph.Faults;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows the faults of one process through successive snapshots. A fault is reported once it has
 * been seen twice, with its threads unmoved, and has lasted as long as its kind demands. All times
 * are those that the tracker itself has watched. For one thread at a time.
 */
public final class Tracker {
  private final Thresholds thresholds;
  private final LongSupplier nanoClock;
  private Map<Long, Rest> rests = Map.of();
  private Map<Sighting, Long> sightings = Map.of();
  private Map<String, Hang> active = Map.of();
  private @Nullable Snapshot latest;
  private List<Fault> latestFaults = List.of();
  private boolean started;
  private boolean unsettled;
  private long lastReading;
  private long now;

  /**
   * Creates a tracker that reads the time from {@code nanoClock}, such as {@code System::nanoTime}.
   */
  public Tracker(Thresholds thresholds, LongSupplier nanoClock) {
    this.thresholds = thresholds;
    this.nanoClock = nanoClock;
  }

  /**
   * What one snapshot changed.
   *
   * @param started the faults that are new, or whose kind has changed
   * @param active all that are reported now, the best proven first
   * @param cleared those that have ended, as last seen
   */
  public record Update(List<Hang> started, List<Hang> active, List<Hang> cleared) {}

  /** Takes in the next snapshot. */
  public Update update(Snapshot snapshot) {
    advanceClock();
    if (snapshot.threads().isEmpty() && rests.isEmpty()) {
      return new Update(List.of(), List.of(), List.of());
    }
    boolean repeated = isLatest(snapshot);
    if (!repeated) {
      noteWhoMoved(snapshot);
      latestFaults = Faults.in(snapshot);
      latest = snapshot;
    }
    Map<String, Hang> before = active;
    active = ripe(latestFaults, repeated);
    List<Hang> fresh = new ArrayList<>();
    for (Hang hang : active.values()) {
      Hang old = before.get(hang.id());
      if (old == null || old.finding().kind() != hang.finding().kind()) {
        fresh.add(hang);
      }
    }
    List<Hang> cleared =
        before.values().stream().filter(old -> !active.containsKey(old.id())).toList();
    return new Update(List.copyOf(fresh), List.copyOf(active.values()), cleared);
  }

  /** Returns the time from the first snapshot to the latest, without pauses of the process. */
  public Duration elapsed() {
    return Duration.ofNanos(now);
  }

  /** Returns whether the latest snapshot holds a fault that watching on could make a finding. */
  boolean isUnsettled() {
    return unsettled;
  }

  /** Returns whether the latest snapshot holds a fault that needs only to be seen again. */
  boolean seesProof() {
    return sightings.keySet().stream().anyMatch(sighting -> sighting.kind.isProven());
  }

  @SuppressWarnings("ReferenceEquality") // A sampler gives the same one while nothing changes.
  private boolean isLatest(Snapshot snapshot) {
    return snapshot == latest;
  }

  private void advanceClock() {
    long reading = nanoClock.getAsLong();
    if (started) {
      // At least one tick, so that an age above zero means "seen before".
      now += Math.max(1, Math.min(reading - lastReading, thresholds.pause().toNanos()));
    }
    started = true;
    lastReading = reading;
  }

  private void noteWhoMoved(Snapshot snapshot) {
    Map<Long, Rest> next = new HashMap<>();
    for (ThreadState thread : snapshot.threads()) {
      Wait wait = thread.waiting();
      String key = wait == null ? null : wait.resource().key();
      Rest old = rests.get(thread.id());
      boolean same =
          old != null && old.progress == thread.progress() && Objects.equals(old.waitKey, key);
      next.put(thread.id(), old != null && same ? old : new Rest(thread.progress(), key, now));
    }
    rests = next;
  }

  private Map<String, Hang> ripe(List<Fault> faults, boolean repeated) {
    Map<Sighting, Long> seen = new HashMap<>();
    Map<String, Hang> ripe = new LinkedHashMap<>();
    unsettled = false;
    for (Fault fault : faults) {
      Sighting sighting = new Sighting(fault.subject(), fault.kind());
      long since = sightings.getOrDefault(sighting, now);
      seen.put(sighting, since);
      long age = Math.min(now - since, stillFor(fault));
      if ((age > 0 && age >= thresholds.of(fault.kind()).toNanos()) || outlastsItsThreads(fault)) {
        ripe.computeIfAbsent(
            fault.subject(),
            id -> new Hang(id, findingOf(fault, repeated), Duration.ofNanos(now - since)));
      } else {
        unsettled |= !ripe.containsKey(fault.subject());
      }
    }
    sightings = seen;
    return ripe;
  }

  private Finding findingOf(Fault fault, boolean repeated) {
    Hang reported = active.get(fault.subject());
    return repeated && reported != null && reported.finding().kind() == fault.kind()
        ? reported.finding()
        : fault.finding().get();
  }

  /** Once reported, only a stall is refuted by a thread that wakes and then waits as before. */
  private boolean outlastsItsThreads(Fault fault) {
    Hang reported = active.get(fault.subject());
    return reported != null
        && reported.finding().kind() == fault.kind()
        && fault.kind() != Kind.STALL;
  }

  private long stillFor(Fault fault) {
    long all = fault.allStill().stream().mapToLong(this::stillFor).min().orElse(Long.MAX_VALUE);
    long any = fault.anyStill().stream().mapToLong(this::stillFor).max().orElse(Long.MAX_VALUE);
    return Math.min(all, any);
  }

  private long stillFor(ThreadState thread) {
    return now - Objects.requireNonNull(rests.get(thread.id())).since;
  }

  private record Rest(long progress, @Nullable String waitKey, long since) {}

  private record Sighting(String subject, Kind kind) {}
}
