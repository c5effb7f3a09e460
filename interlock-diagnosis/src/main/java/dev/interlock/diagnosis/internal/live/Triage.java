package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.jdk.ThreadIds;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Chooses the threads that are worth a ThreadInfo. Whoever is at a lock always is. A
 * thread that runs, or waits with no blocker, is doubtful: it may be waiting for a class or in a
 * join, but is far more often idle in a socket or in Object.wait. It is chosen when it is first
 * seen in that state, and afterwards if it has used the CPU; one that turned out to matter stays
 * chosen. Asking that costs a system call, so the doubtful take turns, a slice each look. That
 * delays only a cycle that has no lock in it and whose threads all look as they did before: any
 * other is entered at one thread, and followed from there.
 *
 * The threads are sorted again only if some state or blocker has changed. So in an idle process
 * `isAsBefore` is the only Java code that runs for every thread, and all that the JIT has to
 * compile; that costs more than running it does, hence its small size.
 */
final class Triage {
  private static final int SLICE = 128;

  private Thread[] threads = {};
  private Thread.State[] states = {};
  private @Nullable Class<?>[] blockers = {};

  private final List<Long> atLocks = new ArrayList<>();
  private List<Thread> parked = List.of();

  /** The {@linkplain #mark marks} of the doubtful threads, sorted. */
  private long[] doubtful = {};

  private long[] cpuTimes = {};
  private final List<Long> newlyDoubtful = new ArrayList<>();
  private int sliceStart;

  /** Sorts the threads, which must be the same array for as long as they are the same threads. */
  void sort(Thread[] current) {
    if (current == threads && isAsBefore()) {
      return;
    }
    threads = current;
    states = new Thread.State[current.length];
    blockers = new Class<?>[current.length];
    atLocks.clear();
    parked = new ArrayList<>();
    long[] marks = new long[current.length];
    int count = 0;
    for (int i = 0; i < current.length; i++) {
      if (classify(i)) {
        marks[count++] = mark(ThreadIds.of(current[i]), states[i] == Thread.State.RUNNABLE);
      }
    }
    replaceDoubtful(Arrays.copyOf(marks, count));
  }

  /** Returns the threads that are parked on a lock or a future. */
  List<Thread> parked() {
    return parked;
  }

  /** Returns the ids of the threads to glance at, beside those that were {@code kept}. */
  long[] select(Set<Long> kept) {
    Set<Long> chosen = new LinkedHashSet<>(atLocks);
    chosen.addAll(newlyDoubtful);
    newlyDoubtful.clear();
    addThoseThatRan(chosen);
    for (long id : kept) {
      if (Arrays.binarySearch(doubtful, mark(id, true)) >= 0
          || Arrays.binarySearch(doubtful, mark(id, false)) >= 0) {
        chosen.add(id);
      }
    }
    long[] ids = new long[chosen.size()];
    int count = 0;
    for (long id : chosen) {
      ids[count++] = id;
    }
    return ids;
  }

  private void addThoseThatRan(Set<Long> chosen) {
    int from = sliceStart < doubtful.length ? sliceStart : 0;
    long[] ids = new long[Math.min(SLICE, doubtful.length - from)];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = doubtful[from + i] / 2;
    }
    long[] times = CpuTimes.of(ids);
    for (int i = 0; i < ids.length; i++) {
      if (times[i] != cpuTimes[from + i]) {
        cpuTimes[from + i] = times[i];
        chosen.add(ids[i]);
      }
    }
    sliceStart = from + ids.length;
  }

  private static long mark(long id, boolean running) {
    return 2 * id + (running ? 1 : 0);
  }

  private boolean isAsBefore() {
    for (int i = 0; i < threads.length; i++) {
      if (threads[i].getState() != states[i] || blockerOf(threads[i]) != blockers[i]) {
        return false;
      }
    }
    return true;
  }

  /** Notes what a thread is stopped at, and returns whether it is doubtful. */
  private boolean classify(int index) {
    Thread thread = threads[index];
    Thread.State state = thread.getState();
    Class<?> blocker = blockerOf(thread);
    states[index] = state;
    blockers[index] = blocker;
    if (state == Thread.State.BLOCKED) {
      atLocks.add(ThreadIds.of(thread));
    } else if (blocker == null || state == Thread.State.RUNNABLE) {
      return state != Thread.State.TIMED_WAITING && !isNeverStuck(thread, state);
    } else if (blocker != AbstractQueuedSynchronizer.ConditionObject.class) {
      ResourceType type = Waits.parkedOn(blocker.getName());
      boolean lock =
          type == ResourceType.LOCK || type == ResourceType.STAMP || isCustomLock(blocker);
      if (lock) {
        atLocks.add(ThreadIds.of(thread));
      }
      if (lock || type == ResourceType.FUTURE) {
        parked.add(thread);
      }
    }
    return false;
  }

  /** This thread is not, nor are the JVM's own that only seem to run. */
  private static boolean isNeverStuck(Thread thread, Thread.State state) {
    if (state != Thread.State.RUNNABLE) {
      return false;
    }
    ThreadGroup group = thread.getThreadGroup();
    return thread == Thread.currentThread() || group == null || group.getParent() == null;
  }

  private static boolean isCustomLock(Class<?> blocker) {
    return AbstractOwnableSynchronizer.class.isAssignableFrom(blocker)
        && !blocker.getName().startsWith("java.");
  }

  private static @Nullable Class<?> blockerOf(Thread thread) {
    Object blocker = LockSupport.getBlocker(thread);
    return blocker == null ? null : blocker.getClass();
  }

  /** The times are read before any glance, so no step after that can go unseen. */
  private void replaceDoubtful(long[] marks) {
    Arrays.sort(marks);
    long[] times = new long[marks.length];
    long[] newIds = new long[marks.length];
    int[] places = new int[marks.length];
    int count = 0;
    for (int i = 0; i < marks.length; i++) {
      int old = Arrays.binarySearch(doubtful, marks[i]);
      if (old >= 0) {
        times[i] = cpuTimes[old];
      } else {
        places[count] = i;
        newIds[count++] = marks[i] / 2;
      }
    }
    long[] newTimes = CpuTimes.of(Arrays.copyOf(newIds, count));
    for (int i = 0; i < count; i++) {
      times[places[i]] = newTimes[i];
      newlyDoubtful.add(newIds[i]);
    }
    doubtful = marks;
    cpuTimes = times;
  }
}
