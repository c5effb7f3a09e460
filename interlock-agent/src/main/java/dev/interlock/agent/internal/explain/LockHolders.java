package dev.interlock.agent.internal.explain;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.HeldLocks;
import dev.interlock.agent.internal.track.Ownerless;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.jdk.Peek;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.internal.lock.RawLock;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** For one snapshot: who holds each lock that a thread is parked on, and where it was taken. */
final class LockHolders {
  private static final Peek OWNER =
      Peek.at("java.util.concurrent.locks.AbstractOwnableSynchronizer", "exclusiveOwnerThread");
  private static final int MAX_WAITERS_PER_LOCK = 1000;

  private final SnapshotBuilder snapshot;
  private final Sites sites;
  private final IdentityHashMap<Object, List<Thread>> waiters = new IdentityHashMap<>();
  private final List<TrackedThread> holders = new ArrayList<>();

  LockHolders(SnapshotBuilder snapshot, Sites sites) {
    this.snapshot = snapshot;
    this.sites = sites;
  }

  void noteWait(Thread thread) {
    Object blocker = LockSupport.getBlocker(thread);
    if (blocker != null && typeOf(blocker) != null) {
      List<Thread> queue = waiters.computeIfAbsent(blocker, lock -> new ArrayList<>());
      if (queue.size() < MAX_WAITERS_PER_LOCK) {
        queue.add(thread);
      }
    }
  }

  void note(Thread thread, TrackedThread tracked) {
    noteWait(thread);
    if (!tracked.holdsNothing()) {
      holders.add(tracked);
    }
  }

  void finish() {
    if (waiters.isEmpty()) {
      return;
    }
    for (TrackedThread tracked : holders) {
      Thread thread = tracked.thread();
      for (HeldLocks.Entry held : tracked.copy()) {
        if (thread != null && isInTheWay(held.lock, held.access, thread.getId())) {
          add(snapshot.thread(thread), held.lock, held.access);
        }
      }
    }
    for (Threads.Leak leak : Threads.leaks()) {
      Object lock = leak.lock.get();
      if (lock != null && isInTheWay(lock, leak.access, leak.threadId)) {
        ThreadBuilder ended =
            snapshot.thread(leak.threadId, leak.threadName).state(Thread.State.TERMINATED);
        add(ended, lock, leak.access);
      }
    }
    waiters.forEach(this::addOwnLockWaits);
  }

  /** A thread that awaits a condition still has its record, but not its lock. */
  private boolean isInTheWay(Object lock, long access, long threadId) {
    if (!waiters.containsKey(lock) || Access.sort(access) == Access.MONITOR) {
      return false;
    }
    if (Access.isOwnerless(access)) {
      return !Ownerless.isHandedOver(lock);
    }
    Thread owner = OWNER.thread(lock);
    return Access.isShared(access) || (owner != null && owner.getId() == threadId);
  }

  private void add(ThreadBuilder holder, Object lock, long access) {
    boolean shared = Access.isShared(access);

    Resource resource = shared && isOwn(lock) ? readersOf(lock) : resourceOf(lock);
    holder.holds(new Hold(resource, shared ? Mode.SHARED : Mode.EXCLUSIVE, sites.of(access)));
    if (Access.sort(access) == Access.PERMIT) {
      // The sampler passes over those who wait at a semaphore, which most often is a signal.
      for (Thread waiter : waiters.getOrDefault(lock, List.of())) {
        snapshot.thread(waiter).waits(new Wait(resource, HookedWaits.isTimed(waiter)));
      }
    }
  }

  /**
   * Whoever is parked on one of the host's Interlock locks waits for its owner; and the owner, a
   * writer, for the readers.
   */
  private void addOwnLockWaits(Object lock, List<Thread> queue) {
    Thread owner = isOwn(lock) ? OWNER.thread(lock) : null;
    if (owner == null) {
      return;
    }
    snapshot.thread(owner).holds(new Hold(resourceOf(lock)));
    for (Thread waiter : queue) {
      Resource wanted = waiter == owner ? readersOf(lock) : resourceOf(lock);
      snapshot.thread(waiter).waits(new Wait(wanted, HookedWaits.isTimed(waiter)));
    }
  }

  private static Resource resourceOf(Object lock) {
    ResourceType type = typeOf(lock);
    return type == null || isOwn(lock)
        ? new Resource(ResourceType.LOCK, Resource.keyOf(lock), "lock " + lock)
        : Resource.of(type, lock);
  }

  /** A key of its own, since the writer that waits for them owns the lock already. */
  private static Resource readersOf(Object lock) {
    Resource whole = resourceOf(lock);
    return new Resource(whole.type(), "readers of " + whole.key(), whole.label());
  }

  private static @Nullable ResourceType typeOf(Object blocker) {
    ResourceType type =
        isOwn(blocker) ? ResourceType.LOCK : Waits.parkedOn(blocker.getClass().getName());
    return type == ResourceType.SIGNAL || type == ResourceType.FUTURE ? null : type;
  }

  /** By name, since it is the host's copy of the class. */
  private static boolean isOwn(Object lock) {
    return lock.getClass().getName().equals(RawLock.class.getName());
  }
}
