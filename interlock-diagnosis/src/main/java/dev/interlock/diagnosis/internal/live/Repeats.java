package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A hang may last for hours with thousands of threads behind it. Describing them anew at
 * each look makes megabytes of garbage, and each collection of that stops the JVM to scan all their
 * stacks. So once two looks in a row have given equal snapshots, the same one is given again, for as
 * long as all that it was made from stays as it was: what the sources state, and the glance at each
 * of its threads. Whatever rests on a dump is never repeated, since dumps come when they are due.
 */
final class Repeats {
  private final PlatformThreads platform;
  private @Nullable Look last;
  private boolean settled;

  /** A snapshot, what the sources stated for it, and the glances at its threads. */
  private record Look(Snapshot stated, Map<Long, Glance> glances, Snapshot result) {
    boolean agrees(Collection<Glance> now) {
      for (Glance glance : now) {
        Glance old = glances.get(glance.id());
        if (old != null && !glance.isLike(old)) {
          return false;
        }
      }
      return true;
    }
  }

  Repeats(PlatformThreads platform) {
    this.platform = platform;
  }

  /** Notes a look that was made in full. */
  void note(Snapshot stated, Map<Long, Glance> glances, Snapshot result) {
    Map<Long, Glance> listed = new HashMap<>();
    for (ThreadState thread : result.threads()) {
      Glance glance = glances.get(thread.id());
      if (glance == null || glance.runsInJvm()) {
        forget();
        return;
      }
      listed.put(thread.id(), glance);
    }
    settled = last != null && last.result.threads().equals(result.threads());
    last = new Look(stated, listed, result);
  }

  void forget() {
    last = null;
  }

  /**
   * Returns the last snapshot if it is still true, having added its threads to the glances.
   *
   * @param glances at the threads that triage chose
   * @param needed whether a thread must be in a snapshot
   */
  @Nullable
  Snapshot again(Snapshot stated, Map<Long, Glance> glances, Predicate<Glance> needed) {
    Look before = last;
    if (before == null || !settled || !before.stated.equals(stated)) {
      return null;
    }
    for (Glance glance : glances.values()) {
      if (needed.test(glance) && !before.glances.containsKey(glance.id())) {
        return null;
      }
    }
    long[] unseen = before.glances.keySet().stream()
        .filter(id -> !glances.containsKey(id))
        .mapToLong(Long::longValue)
        .toArray();
    List<Glance> others = platform.glance(unseen);
    if (others.size() < unseen.length
        || !before.agrees(others)
        || !before.agrees(glances.values())) {
      return null;
    }
    others.forEach(glance -> glances.put(glance.id(), glance));
    return before.result;
  }
}
