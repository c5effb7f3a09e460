package dev.interlock.agent.internal.explain;

import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.diagnosis.internal.jdk.Peek;
import dev.interlock.diagnosis.internal.jdk.Stages;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.ForkJoinTask;

/** For one snapshot: who computes each {@code CompletableFuture} and fork-join task. */
final class RunningFutures {
  private static final Peek RESULT = Peek.at("java.util.concurrent.CompletableFuture", "result");

  private final SnapshotBuilder snapshot;
  private final IdentityHashMap<Object, Thread> runners = new IdentityHashMap<>();
  private final IdentityHashMap<Object, List<Thread>> joiners = new IdentityHashMap<>();

  RunningFutures(SnapshotBuilder snapshot) {
    this.snapshot = snapshot;
  }

  void note(Thread thread, TrackedThread tracked) {
    for (Object future : tracked.runningFutures()) {
      if (future != null) {
        runners.put(future, thread);
      }
    }
    Object awaited = tracked.awaitedTask;
    if (awaited != null && isParkedInJoin(thread)) {
      joiners.computeIfAbsent(awaited, task -> new ArrayList<>()).add(thread);
    }
  }

  /** A joiner may be helping with other tasks, or may have left by an exception. */
  private static boolean isParkedInJoin(Thread thread) {
    if (HookedWaits.isWaiting(thread)) {
      for (StackTraceElement frame : thread.getStackTrace()) {
        if (!frame.getMethodName().startsWith("park")) {
          return frame.getClassName().equals(ForkJoinTask.class.getName());
        }
      }
    }
    return false;
  }

  void finish() {
    runners.forEach((future, runner) -> {
      List<Thread> waiters = waitersOf(future);
      if (!waiters.isEmpty()) {
        Resource result = Resource.of(ResourceType.FUTURE, future);
        snapshot.thread(runner).holds(new Hold(result));
        waiters.forEach(
            waiter -> snapshot.thread(waiter).waits(new Wait(result, HookedWaits.isTimed(waiter))));
      }
    });
  }

  private List<Thread> waitersOf(Object future) {
    if (future instanceof ForkJoinTask<?>) {
      return joiners.getOrDefault(future, List.of());
    }
    return RESULT.of(future) == null ? Stages.waitersOf(future) : List.of();
  }
}
