package dev.interlock.diagnosis.internal.jdk;

import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import java.lang.ref.Reference;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Who holds the {@code java.util.concurrent} locks that threads are parked on. */
final class LockOwners {
  private static final String LOCKS = "java.util.concurrent.locks.";
  private static final String READ_WRITE = LOCKS + "ReentrantReadWriteLock$Sync";
  private static final Peek OWNER =
      Peek.at(LOCKS + "AbstractOwnableSynchronizer", "exclusiveOwnerThread");
  private static final Peek FIRST_READER = Peek.at(READ_WRITE, "firstReader");
  private static final Peek READ_HOLDS = Peek.at(READ_WRITE, "readHolds");
  private static final Peek READ_COUNT = Peek.at(READ_WRITE + "$HoldCounter", "count");
  private static final Peek LOCALS = Peek.at("java.lang.Thread", "threadLocals");
  private static final Peek TABLE = Peek.at("java.lang.ThreadLocal$ThreadLocalMap", "table");
  private static final Peek VALUE = Peek.at("java.lang.ThreadLocal$ThreadLocalMap$Entry", "value");
  private static final List<String> QUEUED =
      List.of(LOCKS + "AbstractQueuedSynchronizer", LOCKS + "AbstractQueuedLongSynchronizer");
  private static final List<Peek> CONDITION_LOCK =
      QUEUED.stream().map(name -> Peek.at(name + "$ConditionObject", "this$0")).toList();
  private static final List<Peek> FIRST_WAITER = QUEUED.stream()
      .map(name -> Peek.at(name + "$ConditionObject", "firstWaiter"))
      .toList();
  private static final List<Peek> HEAD =
      QUEUED.stream().map(name -> Peek.at(name, "head")).toList();

  private LockOwners() {}

  static void addTo(SnapshotBuilder snapshot, List<Thread> threads) {
    IdentityHashMap<Object, Resource> locks = new IdentityHashMap<>();
    for (Thread thread : threads) {
      Object blocker = LockSupport.getBlocker(thread);
      if (blocker != null && isNamedByInterlock(snapshot, thread, blocker)) {
        continue;
      }
      if (blocker != null && Waits.parkedOn(blocker.getClass().getName()) == ResourceType.LOCK) {
        locks.computeIfAbsent(blocker, lock -> Resource.of(ResourceType.LOCK, lock));
      } else if (blocker != null) {
        addRetaking(snapshot, thread, first(CONDITION_LOCK, blocker), locks);
      }
    }
    IdentityHashMap<Object, Hold> readHolds = new IdentityHashMap<>();
    locks.forEach((lock, resource) -> {
      Hold shared = new Hold(resource, Mode.SHARED, null);
      add(snapshot, OWNER.thread(lock), new Hold(resource));
      add(snapshot, FIRST_READER.thread(lock), shared);
      if (READ_HOLDS.isIn(lock)) {
        readHolds.put(READ_HOLDS.of(lock), shared);
      }
    });
    if (!readHolds.isEmpty()) {
      threads.forEach(thread -> addReadHolds(snapshot, thread, readHolds));
    }
  }

  private static boolean isNamedByInterlock(
      SnapshotBuilder snapshot, Thread waiter, Object blocker) {
    ThreadBuilder entry = blocker.getClass().getName().equals(Waits.INTERLOCK_LOCK)
        ? snapshot.find(ThreadIds.of(waiter))
        : null;
    return entry != null && entry.statedWait() != null;
  }

  /** Returns a number that changes when a queue gets on, for threads that have no counters. */
  static long queueProgress(@Nullable Object blocker) {
    return 31L * System.identityHashCode(first(HEAD, blocker))
        + System.identityHashCode(first(FIRST_WAITER, blocker));
  }

  /** A thread in {@code await} needs its lock back, whether or not it has been signalled. */
  private static void addRetaking(
      SnapshotBuilder snapshot,
      Thread waiter,
      @Nullable Object lock,
      IdentityHashMap<Object, Resource> locks) {
    Thread owner = OWNER.thread(lock);
    if (lock != null
        && owner != null
        && owner != waiter
        && owner.getState() != Thread.State.RUNNABLE) {
      Resource held = locks.computeIfAbsent(lock, key -> Resource.of(ResourceType.LOCK, key));
      Resource signal =
          new Resource(ResourceType.SIGNAL, held.key(), "a condition of " + held.label());
      snapshot.thread(waiter).waits(new Wait(signal, waiter.getState() != Thread.State.WAITING));
    }
  }

  /** Every reader but the first counts its holds in a thread-local of the lock's. */
  private static void addReadHolds(
      SnapshotBuilder snapshot, Thread thread, IdentityHashMap<Object, Hold> wanted) {
    for (Object slot : TABLE.elements(LOCALS.of(thread))) {
      Object local = slot instanceof Reference<?> entry ? entry.get() : null;
      Hold hold = local == null ? null : wanted.get(local);
      if (hold != null && READ_COUNT.number(VALUE.of(slot)) > 0) {
        add(snapshot, thread, hold);
      }
    }
  }

  private static void add(SnapshotBuilder snapshot, @Nullable Thread holder, Hold hold) {
    if (holder != null) {
      snapshot.thread(holder).holds(hold);
    }
  }

  private static @Nullable Object first(List<Peek> fields, @Nullable Object object) {
    for (Peek field : fields) {
      if (field.isIn(object)) {
        return field.of(object);
      }
    }
    return null;
  }
}
