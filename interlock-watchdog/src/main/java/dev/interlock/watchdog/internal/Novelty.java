package dev.interlock.watchdog.internal;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Participant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Decides which hangs are distinct, and so deserve a bundle. A loop or a heartbeat that is stuck
 * behind a captured hang is part of that hang. A stall that keeps coming back at the same place is
 * captured once an hour, so that it cannot push rarer evidence out.
 */
final class Novelty {
  private static final long REPEAT_NANOS = TimeUnit.HOURS.toNanos(1);
  private static final int MAX_PLACES = 1024;

  private final Set<String> captured = new HashSet<>();
  private final Map<Object, Long> stalledAt = new HashMap<>();

  /** Takes in the troubles that last, the best proven first, and returns whether any is new. */
  boolean hasNew(List<Trouble> troubles, long now) {
    if (troubles.isEmpty()) {
      captured.clear();
      return false;
    }
    Set<String> before = Set.copyOf(captured);
    captured.clear();
    Set<Long> threads = new HashSet<>();
    Set<String> bystanders = new HashSet<>();
    boolean fresh = false;
    for (Trouble trouble : troubles) {
      Finding finding = trouble.finding();
      boolean old = before.contains(trouble.hang().id());
      boolean follows = !finding.kind().isProven()
          && finding.threads().stream()
              .anyMatch(
                  thread -> threads.contains(thread.id()) || bystanders.contains(thread.name()));
      if (old || (!follows && (trouble.fatal() || isNewStall(finding, now)))) {
        fresh |= !old;
        captured.add(trouble.hang().id());
        finding.threads().stream().map(Participant::id).forEach(threads::add);
        bystanders.addAll(finding.bystanders());
      }
    }
    return fresh;
  }

  private boolean isNewStall(Finding finding, long now) {
    if (!finding.kind().isHang()) {
      return false;
    }
    stalledAt.values().removeIf(time -> now - time >= REPEAT_NANOS);
    Object place = finding.locations().isEmpty() ? finding.summary() : finding.locations();
    return stalledAt.size() < MAX_PLACES && stalledAt.putIfAbsent(place, now) == null;
  }
}
