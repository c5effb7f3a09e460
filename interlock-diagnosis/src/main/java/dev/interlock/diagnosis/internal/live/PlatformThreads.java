package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.snapshot.Resource;
import dev.interlock.diagnosis.snapshot.ThreadBuilder;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The platform threads of the snapshot that is being taken, and their progress in the last one. */
final class PlatformThreads {
  static final ThreadMXBean JVM = ManagementFactory.getThreadMXBean();
  static final boolean MAY_HAVE_VIRTUAL = Runtime.version().feature() >= 21;

  private final Map<Long, Thread> byId = new HashMap<>();
  private final Map<Integer, Thread> byIdentity = new HashMap<>();
  private final Set<String> classNames = new HashSet<>();
  private List<Thread> threads = List.of();
  private Map<Long, Long> lastProgress = Map.of();
  private int capacity = 64;

  /** Begins a snapshot. */
  List<Thread> list() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] found = new Thread[capacity];
    int count = root.enumerate(found);
    while (count == capacity) {
      capacity *= 2;
      found = new Thread[capacity];
      count = root.enumerate(found);
    }
    threads = Arrays.asList(Arrays.copyOf(found, count));
    return threads;
  }

  /** Ends a snapshot, and lets go of its threads. */
  void remember(Map<Long, Glance> glances) {
    lastProgress = new HashMap<>();
    glances.forEach((id, glance) -> lastProgress.put(id, glance.progress()));
    threads = List.of();
    byId.clear();
    classNames.clear();
    byIdentity.clear();
  }

  List<Glance> glance(long[] ids) {
    List<Glance> glances = new ArrayList<>(ids.length);
    for (ThreadInfo info : JVM.getThreadInfo(ids, 0)) {
      if (info != null) {
        long progress = progress(info);
        Long before = lastProgress.get(info.getThreadId());
        glances.add(new Glance(info, progress, before != null && before == progress));
      }
    }
    return glances;
  }

  private static long progress(ThreadInfo info) {
    long waits = (info.getBlockedCount() + info.getWaitedCount()) * 8
        + info.getThreadState().name().hashCode();
    if (info.getThreadState() != Thread.State.RUNNABLE) {
      return waits;
    }
    long cpu = JVM.isThreadCpuTimeSupported() ? JVM.getThreadCpuTime(info.getThreadId()) : -1;
    return waits + 8 * (cpu >= 0 ? cpu : System.nanoTime());
  }

  boolean contains(long id) {
    return withId(id) != null;
  }

  boolean isParked(long id) {
    Thread thread = withId(id);
    return thread != null && LockSupport.getBlocker(thread) != null;
  }

  private @Nullable Thread withId(long id) {
    if (byId.isEmpty()) {
      threads.forEach(thread -> byId.put(thread.getId(), thread));
    }
    return byId.get(id);
  }

  /** Returns the thread whose own monitor this is, which is what {@code join} waits on. */
  @Nullable
  Thread withIdentity(LockInfo monitor) {
    if (!isThreadClass(monitor.getClassName())) {
      return null;
    }
    if (byIdentity.isEmpty()) {
      threads.forEach(thread -> byIdentity.put(System.identityHashCode(thread), thread));
    }
    Thread thread = byIdentity.get(monitor.getIdentityHashCode());
    return thread != null && thread.getClass().getName().equals(monitor.getClassName())
        ? thread
        : null;
  }

  private boolean isThreadClass(String name) {
    if (classNames.isEmpty()) {
      Class<?> last = null;
      for (Thread thread : threads) {
        if (thread.getClass() != last) {
          last = thread.getClass();
          classNames.add(last.getName());
        }
      }
    }
    return classNames.contains(name);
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
    } else if (!MAY_HAVE_VIRTUAL && JVM.getThreadInfo(entry.id()) == null) {
      entry.state(Thread.State.TERMINATED);
    }
  }
}
