package dev.interlock.diagnosis.internal.jdk;

import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Pools whose workers wait for futures, in a process without the agent. It costs nothing until a
 * thread has been parked on one future for two looks. Where the JDK's fields can be read, the
 * futures are then followed into the pools' queues; elsewhere {@link UnrunTasks} argues from
 * stacks.
 */
public final class StuckPools implements Source {
  private Map<Long, Integer> futures = Map.of();
  private @Nullable UnrunTasks unrun;

  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> threads) {
    boolean followable = false;
    Map<Long, Integer> before = futures;
    Map<Long, Integer> opaque = new HashMap<>();
    futures = new HashMap<>();
    for (Thread thread : snapshot.parked()) {
      Object blocker = LockSupport.getBlocker(thread);
      if (blocker != null && waitsForResult(thread, blocker)) {
        long id = ThreadIds.of(thread);
        Integer future = System.identityHashCode(blocker);
        futures.put(id, future);
        if (future.equals(before.get(id)) && Pools.isWorker(thread)) {
          followable = true;
        } else if (future.equals(before.get(id)) && blocker.getClass() == FutureTask.class) {
          opaque.put(id, future);
        }
      }
    }
    if (followable) {
      new Pools(snapshot, threads, thread -> null).addWaits();
    }
    if (unrun == null && !opaque.isEmpty()) {
      unrun = new UnrunTasks();
    }
    if (unrun != null) {
      unrun.addTo(snapshot, threads, opaque);
    }
  }

  private static boolean waitsForResult(Thread thread, Object blocker) {
    return thread.getState() == Thread.State.WAITING
        && Waits.parkedOn(blocker.getClass().getName()) == ResourceType.FUTURE;
  }
}
