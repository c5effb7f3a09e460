package dev.interlock.agent.internal.track;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** What the host's threads have recorded, and the agent's thread has yet to search. */
public final class Occurrences {
  /**
   * How many may be queued, and how many the search keeps. Each may have a clock and a stack of its
   * own, so the number follows the heap's size.
   */
  public static final int CAPACITY =
      (int) Math.max(2048, Math.min(Runtime.getRuntime().maxMemory() / (64 * 1024), 32_768));

  private static final Queue<Occurrence> QUEUE = new ConcurrentLinkedQueue<>();
  private static final AtomicInteger QUEUED = new AtomicInteger();

  private Occurrences() {}

  static boolean isFull() {
    return QUEUED.get() >= CAPACITY;
  }

  static boolean isHalfFull() {
    return QUEUED.get() >= CAPACITY / 2;
  }

  static void add(Occurrence occurrence) {
    QUEUE.add(occurrence);
    QUEUED.incrementAndGet();
  }

  /** Returns whether {@link #drain} would return anything. */
  public static boolean hasQueued() {
    return QUEUED.get() > 0;
  }

  /** Takes those that have been queued so far, oldest first. */
  public static List<Occurrence> drain() {
    List<Occurrence> taken = new ArrayList<>();
    for (int left = QUEUED.get(); left > 0; left--) {
      Occurrence next = QUEUE.poll();
      if (next != null) {
        taken.add(next);
      }
    }
    QUEUED.addAndGet(-taken.size());
    return taken;
  }
}
