package dev.interlock.internal.lock;

import dev.interlock.internal.Daemons;
import dev.interlock.internal.Log;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A ThreadLocal would not do: other threads must list the holders, some pools erase thread-locals between
 * tasks, and one would pin Interlock's class loader in the host's threads. So a table maps threads, by identity, to
 * holders, with a racy cache in front. A holder is used only by the thread that it refers to, so the race is harmless.
 *
 * Holders of dead threads are swept whenever as many have been added as were left. A large table may stop growing while its threads
 * go on dying, so a daemon sweeps it too, ever more rarely while that frees nothing.
 *
 * Only so many threads are residents, which keep their holders for life. Any further one is a guest: it has a holder,
 * which is never cached and gets no lease, only while it holds or waits for a lock.
 */
/** Finds the {@link Holder} of each thread. */
final class Holders {
  static final int MAX_RESIDENTS = 16_384;

  /** The size from which a daemon sweeps the table. */
  static final int LARGE = 2048;

  /** Stands in for a thread that has no holder. Nothing writes to it. */
  private static final Holder NOBODY = new Holder();

  private static final int CACHE_SLOTS = 4096;
  private static final int EVICT_ONE_IN = 64;
  private static final int SMALL = 256;
  private static final int MAX_ABANDONED = 128;
  private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long LAST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(30);

  private static final @Nullable Holder[] CACHE = new Holder[CACHE_SLOTS];
  private static final Map<Object, Holder> TABLE = new ConcurrentHashMap<>();
  private static final AtomicBoolean SWEEPING = new AtomicBoolean();
  private static final AtomicBoolean DAEMON_RUNNING = new AtomicBoolean();
  private static final AtomicBoolean WARNED = new AtomicBoolean();
  private static final AtomicInteger RESIDENTS = new AtomicInteger();
  private static final AtomicInteger UNTIL_SWEEP = new AtomicInteger(SMALL);
  private static final Object CURRENT_THREAD = new CurrentThread();

  private Holders() {}

  /** Returns the calling thread's holder. Unless that stays in use, call {@link #dismissIfIdle}. */
  static Holder current() {
    Holder found = find();
    return found.equals(NOBODY) ? add(Thread.currentThread()) : found;
  }

  /** Returns the calling thread's holder or, if it has none, an empty one. It allocates nothing. */
  static Holder find() {
    Thread thread = Thread.currentThread();
    Holder cached = CACHE[slot(thread.getId())];
    return cached != null && cached.refersTo(thread) ? cached : lookUp();
  }

  /**
   * Like {@link #find}, with fewer loads, but trusts the thread's id, which a subclass may have
   * made up. So the result is only for reading.
   */
  static Holder glance() {
    long id = Thread.currentThread().getId();
    Holder cached = CACHE[slot(id)];
    if (cached == null) {
      return NOBODY; // Each new holder sees that its slot is filled, and no slot is ever emptied.
    }
    return cached.threadId == id ? cached : lookUp();
  }

  /** Forgets the calling thread's holder, if it is a guest's and no longer in use. */
  static void dismissIfIdle(Holder me) {
    if (me.guest && me.isIdle()) {
      try {
        TABLE.remove(me);
      } catch (VirtualMachineError noRoom) {
        // It goes at the next release, or with its thread.
      }
    }
  }

  private static Holder lookUp() {
    Holder holder = TABLE.get(CURRENT_THREAD);
    if (holder == null) {
      return NOBODY;
    }
    if (!holder.guest && ++holder.misses % EVICT_ONE_IN == 0) {
      CACHE[slot(holder.threadId)] = holder;
    }
    return holder;
  }

  private static Holder add(Thread thread) {
    makeRoom();
    Holder holder = new Holder(thread, RESIDENTS.get() >= MAX_RESIDENTS);
    int slot = slot(holder.threadId);
    if (CACHE[slot] == null) {
      CACHE[slot] = NOBODY;
    }
    TABLE.put(holder, holder);
    if (!holder.guest) {
      RESIDENTS.incrementAndGet();
      CACHE[slot] = holder;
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

  private static int slot(long threadId) {
    return (int) threadId & (CACHE_SLOTS - 1);
  }

  private static void makeRoom() {
    if (UNTIL_SWEEP.decrementAndGet() <= 0) {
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
      // An interrupted thread cannot park. The next new thread starts another sweeper.
      while (TABLE.size() >= LARGE && !Thread.currentThread().isInterrupted()) {
        int before = TABLE.size();
        LockSupport.parkNanos(pause);
        sweep();
        pause = TABLE.size() != before ? FIRST_PAUSE_NANOS : Math.min(pause * 2, LAST_PAUSE_NANOS);
      }
    } catch (OutOfMemoryError full) {
      // The next new thread starts another sweeper.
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
      int residents = 0;
      for (Iterator<Holder> holders = TABLE.values().iterator(); holders.hasNext(); ) {
        Holder holder = holders.next();
        if (!holder.isAlive() && (!holder.holdsAny() || ++abandoned > MAX_ABANDONED)) {
          holder.retire();
          holders.remove();
          RESIDENTS.addAndGet(holder.guest ? 0 : -1);
        } else if (!holder.guest) {
          residents++;
        }
      }
      UNTIL_SWEEP.set(Math.max(SMALL, TABLE.size()));
      if (residents >= MAX_RESIDENTS && !WARNED.getAndSet(true)) {
        Log.warn(
            "There are more than " + MAX_RESIDENTS
                + " live threads that use locks. Further ones are checked and measured alike, but take locks more slowly.");
      }
    } finally {
      SWEEPING.set(false);
    }
  }

  /**
   * Matches the holder of the calling thread, without calling anything that the thread's class
   * could override.
   */
  private static final class CurrentThread {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Holder holder && holder.refersTo(Thread.currentThread());
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(Thread.currentThread());
    }
  }
}
