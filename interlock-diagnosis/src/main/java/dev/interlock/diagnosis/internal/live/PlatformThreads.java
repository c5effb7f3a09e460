package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** The platform threads of the snapshot that is being taken, and their progress in the last one. */
final class PlatformThreads {
  static final ThreadMXBean JVM = ManagementFactory.getThreadMXBean();
  static final boolean MAY_HAVE_VIRTUAL = Runtime.version().feature() >= 21;

  final Roster roster = new Roster();

  private Map<Long, Long> lastProgress = Map.of();

  /** Ends a snapshot. */
  void remember(Map<Long, Glance> glances) {
    lastProgress = new HashMap<>();
    for (Glance glance : glances.values()) {
      lastProgress.put(glance.id(), glance.progress());
    }
  }

  List<Glance> glance(long[] ids) {
    if (ids.length == 0) {
      return List.of();
    }
    List<Glance> glances = new ArrayList<>(ids.length);
    ThreadInfo[] infos = JVM.getThreadInfo(ids, 0);
    for (int i = 0; i < ids.length; i++) {
      if (infos[i] != null) {
        long progress = progress(ids[i], infos[i]);
        Long before = lastProgress.get(ids[i]);
        glances.add(new Glance(
            ids[i], ownerId(infos[i]), infos[i], progress, before != null && before == progress));
      }
    }
    return glances;
  }

  private long ownerId(ThreadInfo info) {
    String name = info.getLockOwnerName();
    return name == null || MAY_HAVE_VIRTUAL
        ? info.getLockOwnerId()
        : roster.idOf(info.getLockOwnerId(), name);
  }

  private static long progress(long id, ThreadInfo info) {
    long waits = (info.getBlockedCount() + info.getWaitedCount()) * 8
        + info.getThreadState().name().hashCode();
    if (info.getThreadState() != Thread.State.RUNNABLE) {
      return waits;
    }
    long cpu = JVM.isThreadCpuTimeSupported() ? JVM.getThreadCpuTime(id) : -1;
    return waits + 8 * (cpu >= 0 ? cpu : System.nanoTime());
  }

  boolean contains(long id) {
    return roster.withId(id) != null;
  }

  boolean isParked(long id) {
    Thread thread = roster.withId(id);
    return thread != null && LockSupport.getBlocker(thread) != null;
  }

  /** Describes a thread that is virtual, has ended, or started a moment ago. */
  void describeUnlisted(ThreadBuilder entry) {
    Thread thread = entry.thread();
    if (entry.state() != Thread.State.NEW) {
      return;
    }
    if (thread != null) {
      entry.state(thread.getState());
      Object blocker = LockSupport.getBlocker(thread);
      if (blocker != null) {
        entry.stoppedAt(blocker.getClass().getName(), Resource.keyOf(blocker));
      }
    } else if (!roster.mayHaveVirtualThreads() && JVM.getThreadInfo(entry.id()) == null) {
      entry.state(Thread.State.TERMINATED);
    }
  }
}
