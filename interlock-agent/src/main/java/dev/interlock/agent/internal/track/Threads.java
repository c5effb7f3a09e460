package dev.interlock.agent.internal.track;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Finds the {@link TrackedThread} of each thread, and remembers the locks of those that ended. */
public final class Threads {
  /** The group of the agent's own threads, where the host's thread counts do not see them. */
  public static final ThreadGroup OWN = new ThreadGroup(rootGroup(), "interlock");

  static final long NOT_FAST = -1;
  private static final long SUSPENDED = -2;

  private static final int MAX_LEAKS = 256;
  private static final int INHERITED_CHECKS = 32;

  private static final int SLOTS = 4096;

  /** Faster than a thread-local. A thread that finds its slot taken does without. */
  private static final @Nullable TrackedThread[] BY_ID = new TrackedThread[SLOTS];

  private static final ThreadLocal<TrackedThread> CURRENT = new ThreadLocal<>();

  /** The truth; the thread-local is a cache, since some pools wipe those between tasks. */
  private static final Map<WeakKey, TrackedThread> LIVE = new ConcurrentHashMap<>();

  private static final AtomicLong SERIALS = new AtomicLong();
  private static final AtomicReferenceArray<Leak> LEAKS = new AtomicReferenceArray<>(MAX_LEAKS);
  private static final AtomicLong LEAK_COUNT = new AtomicLong();

  /** Stands in for any thread while there is no room for its record. */
  private static final TrackedThread UNRECORDED = new TrackedThread(Thread.currentThread(), 0);

  static {
    UNRECORDED.muted = true;
  }

  private Threads() {}

  /** A lock that its thread did not release before it ended. */
  public static final class Leak {
    public final WeakKey lock;
    public final long access;
    public final long threadId;
    public final String threadName;

    Leak(HeldLocks.Entry held, Thread thread) {
      lock = new WeakKey(held.lock);
      access = held.access;
      threadId = JdkFields.threadId(thread);
      threadName = thread.getName();
    }
  }

  /** Returns the record of the current thread. */
  public static TrackedThread current() {
    long id = JdkFields.threadId(Thread.currentThread());
    TrackedThread known = BY_ID[(int) id & (SLOTS - 1)];
    return known != null && known.id == id ? known : lookUp();
  }

  /** Returns the record of the current thread, if its hooks may take the {@link FastPath}. */
  static @Nullable TrackedThread ifFast() {
    long id = JdkFields.threadId(Thread.currentThread());
    TrackedThread known = BY_ID[(int) id & (SLOTS - 1)];
    return known != null && known.fastId == id && !known.muted ? known : null;
  }

  /** Lets the thread's next hooks take the fast path again. */
  static void resume(TrackedThread me) {
    if (me.fastId != me.id && me.inheritedChecks == 0) {
      boolean suspended = me.fastId == SUSPENDED;
      me.fastId = me.id;
      try {
        if (suspended) {
          me.renewArrays();
        }
      } catch (OutOfMemoryError noRoom) {
        // The old one is only slower.
      }
    }
  }

  /** Sends each thread through the slow path once, where it renews what has grown stale. */
  static void suspendFastPaths() {
    for (TrackedThread cached : BY_ID) {
      if (cached != null) {
        cached.fastId = SUSPENDED;
      }
    }
  }

  private static TrackedThread lookUp() {
    try {
      return findOrAdopt();
    } catch (VirtualMachineError noRoom) {
      HappensBefore.lostOrder = true;
      return UNRECORDED;
    }
  }

  private static TrackedThread findOrAdopt() {
    TrackedThread known = CURRENT.get();
    TrackedThread me = known != null ? known : adopt();
    int slot = (int) me.id & (SLOTS - 1);
    // A native thread has no id while it attaches, and one that is ending must not come back.
    if (BY_ID[slot] == null && me.id != 0 && !me.ended) {
      BY_ID[slot] = me;
    }
    return me;
  }

  /** Returns a view of the threads that have met a hook and not ended. */
  public static Collection<TrackedThread> live() {
    return Collections.unmodifiableCollection(LIVE.values());
  }

  /** Returns the record of any thread, if it has one. */
  public static @Nullable TrackedThread of(Thread thread) {
    return LIVE.get(new WeakKey(thread));
  }

  /** Returns the latest leaks. */
  public static List<Leak> leaks() {
    List<Leak> leaks = new ArrayList<>();
    for (int i = 0; i < Math.min(LEAK_COUNT.get(), MAX_LEAKS); i++) {
      Leak leak = LEAKS.get(i);
      if (leak != null) {
        leaks.add(leak);
      }
    }
    return leaks;
  }

  /** Forgets threads that vanished without passing the hook at their end. */
  public static void sweep() {
    LIVE.keySet().removeIf(WeakKey::isGone);
    for (int slot = 0; slot < SLOTS; slot++) {
      TrackedThread cached = BY_ID[slot];
      if (cached != null && cached.thread() == null) {
        BY_ID[slot] = null;
      }
    }
  }

  static void end(TrackedThread me) {
    Thread thread = Thread.currentThread();
    me.muted = true;
    me.ended = true;
    me.pool = null;
    CURRENT.set(me);
    BY_ID[(int) me.id & (SLOTS - 1)] = null;
    LIVE.remove(new WeakKey(thread));
    for (HeldLocks.Entry held : me.copy()) {
      if (!Access.isMonitorOrBin(held.access)) {
        LEAKS.set((int) (LEAK_COUNT.getAndIncrement() % MAX_LEAKS), new Leak(held, thread));
      }
    }
  }

  private static TrackedThread adopt() {
    Thread thread = Thread.currentThread();
    WeakKey key = new WeakKey(thread);
    TrackedThread me = LIVE.get(key);
    if (me != null) {
      CURRENT.set(me);
      return me;
    }
    me = new TrackedThread(thread, SERIALS.incrementAndGet());
    me.muted = true;
    CURRENT.set(me);
    if (!isUntracked(thread)) {
      try {
        LIVE.put(key, me);
        HappensBefore.observe(me, thread);
        me.inheritedChecks = HappensBefore.anyLockHeldAtStart ? INHERITED_CHECKS : 0;
        me.muted = false;
      } catch (VirtualMachineError noRoom) {
        me.muted = false;
        CURRENT.remove(); // The next hook tries again.
        throw noRoom;
      }
    }
    return me;
  }

  /** The threads that schedule virtual ones must never wait for anything that those can hold. */
  @SuppressWarnings("ReferenceEquality") // Groups have no other identity.
  private static boolean isUntracked(Thread thread) {
    String name = thread.getName();
    return thread.getThreadGroup() == OWN
        || name == null // A native thread that is still attaching.
        || thread.getClass().getName().equals("jdk.internal.misc.CarrierThread")
        || (name.startsWith("VirtualThread-") && thread.getClass().getClassLoader() == null);
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
