package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.jdk.ShortPauses;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.ThreadState.LoopTask;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Location;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Reads stacks, which stops the JVM: so only those that a finding could show, a few threads to a
 * pause, and once for as long as a thread does not move.
 */
final class StackReader {

  private static final int MAX_VIRTUAL_PER_LOOK = 256;

  private Map<Long, Read> previous = Map.of();
  private Map<Long, Read> current = Map.of();
  private Map<Long, Position> lastPositions = Map.of();

  private record Read(long progress, List<Location> stack, List<Hold> monitors) {}

  private record Position(long progress, String waitKey, long turn) {
    static Position of(ThreadState thread) {
      Wait wait = thread.waiting();
      LoopTask task = thread.loopTask();
      return new Position(
          thread.progress(),
          wait == null ? "" : wait.resource().key(),
          task == null ? -1 : task.turn());
    }
  }

  /** Begins a snapshot, with the stacks that are worth their cost. */
  void fill(SnapshotBuilder snapshot, Map<Long, Glance> glances) {
    previous = current;
    current = new HashMap<>();
    read(
        snapshot.wantsEveryThread() ? snapshot.threads() : worthReading(snapshot, glances),
        glances,
        snapshot.wantsEveryThread() ? Integer.MAX_VALUE : MAX_VIRTUAL_PER_LOOK);
  }

  /** Takes the place of {@link #fill} for a snapshot that has no thread. */
  void forget() {
    previous = Map.of();
    current = Map.of();
    lastPositions = Map.of();
  }

  /** Adds further stacks to the same snapshot. */
  void read(List<ThreadBuilder> entries, Map<Long, Glance> glances, int maxVirtual) {
    Map<Long, Glance> missing = new LinkedHashMap<>();
    int virtual = 0;
    for (ThreadBuilder entry : entries) {
      Glance glance = glances.get(entry.id());
      Thread thread = entry.thread();
      Read known = current.getOrDefault(entry.id(), previous.get(entry.id()));
      if (glance != null && known != null && known.progress == glance.progress()) {
        current.put(entry.id(), known);
      } else if (glance != null) {
        missing.put(entry.id(), glance);
      } else if (thread != null && entry.stack().isEmpty() && virtual++ < maxVirtual) {
        entry.stack(Location.of(thread.getStackTrace()));
      }
    }
    readAnew(missing);
    for (ThreadBuilder entry : entries) {
      Read read = current.get(entry.id());
      if (read != null) {
        read.monitors.forEach(entry.stack(read.stack)::holds);
      }
    }
  }

  /**
   * Returns who has not moved or whose loop has not, and who holds a lock that such a one wants.
   */
  private List<ThreadBuilder> worthReading(SnapshotBuilder snapshot, Map<Long, Glance> glances) {
    Map<Long, Position> positions = new HashMap<>();
    Set<Long> chosen = new HashSet<>();
    Set<String> wanted = new HashSet<>();
    List<ThreadState> threads =
        snapshot.threads().stream().map(ThreadBuilder::build).toList();
    for (ThreadState thread : threads) {
      Position position = Position.of(thread);
      Position before = lastPositions.get(thread.id());
      positions.put(thread.id(), position);
      Glance glance = glances.get(thread.id());
      if (position.equals(before)
          || (glance != null && glance.isHaltedInJvm())
          || (before != null && thread.loopTask() != null && before.turn == position.turn)) {
        chosen.add(thread.id());
        wanted.add(position.waitKey);
      }
    }
    lastPositions = positions;
    for (ThreadState thread : threads) {
      if (thread.holds().stream()
          .map(Hold::resource)
          .anyMatch(held -> isLock(held) && wanted.contains(held.key()))) {
        chosen.add(thread.id());
      }
    }
    return snapshot.threads().stream()
        .filter(entry -> chosen.contains(entry.id()))
        .toList();
  }

  private static boolean isLock(Resource resource) {
    return resource.type() == ResourceType.MONITOR
        || resource.type() == ResourceType.LOCK
        || resource.type() == ResourceType.STAMP;
  }

  /** A crowd mostly stands in one place, so equal stacks share one list. */
  private void readAnew(Map<Long, Glance> threads) {
    Map<List<StackTraceElement>, List<Location>> shared = new HashMap<>();
    long[] ids = threads.keySet().stream().mapToLong(Long::longValue).toArray();
    ShortPauses.visit(ids, true, (id, info) -> {
      StackTraceElement[] trace = info.getStackTrace();
      List<Location> stack = shared.computeIfAbsent(
          Arrays.asList(trace), unseen -> List.copyOf(Stacks.withoutGlue(Location.of(trace))));
      long progress = Objects.requireNonNull(threads.get(id)).progress();
      current.put(id, new Read(progress, stack, monitors(info)));
      return true;
    });
  }

  private static List<Hold> monitors(ThreadInfo info) {
    List<Hold> holds = new ArrayList<>();
    for (MonitorInfo monitor : info.getLockedMonitors()) {
      StackTraceElement frame = monitor.getLockedStackFrame();
      Resource resource =
          Resource.of(ResourceType.MONITOR, monitor.getClassName(), monitor.toString());
      holds.add(0, new Hold(resource, Mode.EXCLUSIVE, frame == null ? null : Location.of(frame)));
    }
    return holds;
  }
}
