package dev.interlock.internal.lock;

import dev.interlock.internal.Daemons;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A ThreadLocal would not do: other threads must list the holders, some pools erase thread-locals between
 * tasks, and one would pin Interlock's class loader in the host's threads. So a table maps threads, by identity, to
 * holders, with a racy cache in front. A holder is used only by the thread that it refers to, so the race is harmless.
 *
 * Holders of dead threads are swept whenever the table has doubled. A large table may stop growing while its threads
 * go on dying, so a daemon sweeps it too, ever more rarely while that frees nothing.
 */
/** Finds the {@link Holder} of each thread. */
final class Holders {
  private static final int CACHE_SLOTS = 4096;
  private static final int EVICT_ONE_IN = 64;
  private static final int SMALL = 256;
  private static final int LARGE = 2048;
  private static final int MAX_ABANDONED = 128;
  private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long LAST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(30);

  private static final @Nullable Holder[] CACHE = new Holder[CACHE_SLOTS];
  private static final Map<Object, Holder> TABLE = new ConcurrentHashMap<>();
  private static final AtomicBoolean SWEEPING = new AtomicBoolean();
  private static final AtomicBoolean DAEMON_RUNNING = new AtomicBoolean();
  private static volatile int sweepAt = SMALL;

  private Holders() {}

  /** Returns the calling thread's holder. */
  static Holder current() {
    Thread thread = Thread.currentThread();
    Holder cached = CACHE[slot(thread)];
    return cached != null && cached.refersTo(thread) ? cached : lookUp(thread);
  }

  /**
   * Returns whether the calling thread holds a lock, without making a holder for one that cannot
   * have any.
   */
  static boolean currentHoldsAny() {
    // Each new holder fills its slot, and no slot is ever emptied.
    return CACHE[slot(Thread.currentThread())] != null && current().holdsAny();
  }

  private static Holder lookUp(Thread thread) {
    Holder holder = TABLE.get(new Probe(thread));
    boolean isNew = holder == null;
    if (holder == null) {
      makeRoom();
      holder = new Holder(thread);
      TABLE.put(holder, holder);
    }
    if (isNew || ThreadLocalRandom.current().nextInt(EVICT_ONE_IN) == 0) {
      CACHE[slot(thread)] = holder;
    }
    return holder;
  }

  /**
   * Returns the holders of live threads, and of some that ended; among them, those that left a lock
   * held.
   */
  static Collection<Holder> all() {
    return TABLE.values();
  }

  private static int slot(Thread thread) {
    return (int) thread.getId() & (CACHE_SLOTS - 1);
  }

  private static void makeRoom() {
    if (TABLE.size() >= sweepAt) {
      sweep();
    }
    if (TABLE.size() >= LARGE && DAEMON_RUNNING.compareAndSet(false, true)) {
      try {
        Daemons.factory("sweeper").newThread(Holders::sweepWhileLarge).start();
      } catch (OutOfMemoryError noThread) {
        DAEMON_RUNNING.set(false);
      }
    }
  }

  private static void sweepWhileLarge() {
    long pause = FIRST_PAUSE_NANOS;
    try {
      while (TABLE.size() >= LARGE) {
        int before = TABLE.size();
        LockSupport.parkNanos(pause);
        sweep();
        pause = TABLE.size() != before ? FIRST_PAUSE_NANOS : Math.min(pause * 2, LAST_PAUSE_NANOS);
      }
    } finally {
      DAEMON_RUNNING.set(false);
    }
  }

  private static void sweep() {
    if (!SWEEPING.compareAndSet(false, true)) {
      return;
    }
    try {
      int abandoned = 0;
      for (Iterator<Holder> holders = TABLE.values().iterator(); holders.hasNext(); ) {
        Holder holder = holders.next();
        if (!holder.isAlive() && (!holder.holdsAny() || ++abandoned > MAX_ABANDONED)) {
          holder.retire();
          holders.remove();
        }
      }
      sweepAt = Math.max(SMALL, TABLE.size() * 2);
    } finally {
      SWEEPING.set(false);
    }
  }

  /**
   * Matches the holder of a thread, without calling anything that the thread's class could
   * override.
   */
  private record Probe(Thread thread) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Holder holder && holder.refersTo(thread);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(thread);
    }
  }
}
