package dev.interlock.agent.internal.explain;

import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.jdk.Peek;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** For one snapshot: who waits for the termination of a pool, and so for each of its workers. */
final class AwaitedPools {
  private static final Peek TERMINATION =
      Peek.at("java.util.concurrent.ThreadPoolExecutor", "termination");

  private final SnapshotBuilder snapshot;
  private final IdentityHashMap<Object, List<Thread>> waitersByCondition = new IdentityHashMap<>();
  private final List<TrackedThread> workers = new ArrayList<>();

  AwaitedPools(SnapshotBuilder snapshot) {
    this.snapshot = snapshot;
  }

  void note(Thread thread, TrackedThread tracked) {
    Object blocker = tracked.awaitsPoolForGood ? LockSupport.getBlocker(thread) : null;
    if (blocker != null) {
      waitersByCondition
          .computeIfAbsent(blocker, condition -> new ArrayList<>())
          .add(thread);
    }
    if (tracked.pool != null) {
      workers.add(tracked);
    }
  }

  void finish() {
    for (TrackedThread tracked :
        waitersByCondition.isEmpty() ? List.<TrackedThread>of() : workers) {
      Object pool = tracked.pool;
      Thread worker = tracked.thread();
      List<Thread> waiters = waitersByCondition.get(TERMINATION.of(pool));
      if (pool != null && worker != null && waiters != null) {
        Resource whole = Resource.of(ResourceType.POOL, pool);
        Resource end = Waits.endOf(whole.key(), "the termination of " + whole.label());
        snapshot.thread(worker).holds(new Hold(end));
        waiters.forEach(waiter -> snapshot.thread(waiter).waits(new Wait(end, false)));
      }
    }
  }
}
