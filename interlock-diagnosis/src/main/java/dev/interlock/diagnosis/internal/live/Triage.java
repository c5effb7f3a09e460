package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Waits;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;

/*
 * Overview. Chooses the threads that are worth a ThreadInfo. Whoever is at a lock always is. A
 * thread that runs, or waits with no blocker, may be waiting for a class or in a join, but is far
 * more often idle in a socket or in Object.wait. So it is chosen when it is first seen in that
 * state, and then takes turns with the others, a slice each look; one that turned out to matter
 * stays chosen. That delays only a cycle that has no lock in it and whose threads all look as they
 * did before: any other is entered at one thread, and followed from there.
 *
 * This is the only code that runs for every thread, too seldom to be compiled well, hence its plain
 * loops.
 */
final class Triage {
  private static final int SLICE = 200;

  private long[] kept = {};

  /** The id and state of each doubtful thread at the last look, sorted. */
  private long[] lastMarks = {};

  private int sliceStart;

  static long[] all(List<Thread> threads) {
    return threads.stream().mapToLong(Thread::getId).toArray();
  }

  /** Returns the ids of the threads to glance at. */
  long[] select(List<Thread> threads) {
    long[] ids = new long[threads.size()];
    long[] marks = new long[threads.size()];
    int chosen = 0;
    int doubtful = 0;
    Class<?> harmless = null;
    for (Thread thread : threads.toArray(new Thread[0])) {
      Thread.State state = thread.getState();
      Object blocker = state == Thread.State.RUNNABLE ? null : LockSupport.getBlocker(thread);
      if (state == Thread.State.BLOCKED) {
        ids[chosen++] = thread.getId();
      } else if (blocker != null && blocker.getClass() != harmless) {
        if (mayHaveOwner(blocker)) {
          ids[chosen++] = thread.getId();
        } else {
          harmless = blocker.getClass();
        }
      } else if (blocker == null && state != Thread.State.TIMED_WAITING) {
        boolean inSlice = doubtful >= sliceStart && doubtful < sliceStart + SLICE;
        long mark = 2 * thread.getId() + (state == Thread.State.RUNNABLE ? 1 : 0);
        marks[doubtful++] = mark;
        if (inSlice
            || Arrays.binarySearch(lastMarks, mark) < 0
            || Arrays.binarySearch(kept, thread.getId()) >= 0) {
          ids[chosen++] = thread.getId();
        }
      }
    }
    lastMarks = Arrays.copyOf(marks, doubtful);
    Arrays.sort(lastMarks);
    sliceStart = sliceStart + SLICE < doubtful ? sliceStart + SLICE : 0;
    return Arrays.copyOf(ids, chosen);
  }

  /** Keeps these threads chosen for the next look. */
  void keep(List<Glance> glances) {
    kept = glances.stream().mapToLong(Glance::id).sorted().toArray();
  }

  private static boolean mayHaveOwner(Object blocker) {
    String className = blocker.getClass().getName();
    return switch (Waits.parkedOn(className)) {
      case LOCK, STAMP -> true;
      default -> blocker instanceof AbstractOwnableSynchronizer && !className.startsWith("java.");
    };
  }
}
