package dev.interlock.diagnosis.internal.jdk;

import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Who will complete the futures that threads are parked on: a runner, or a pool's next worker. */
final class Pools {
  private static final String CONCURRENT = "java.util.concurrent.";
  private static final String EXECUTOR = CONCURRENT + "ThreadPoolExecutor";
  private static final int WORKER_COUNT_MASK = (1 << 29) - 1;
  private static final int MAX_WRAPPERS = 2;
  private static final Peek TARGET = Peek.at("java.lang.Thread", "target");
  private static final Peek HOLDER = Peek.at("java.lang.Thread", "holder");
  private static final Peek HOLDER_TASK = Peek.at("java.lang.Thread$FieldHolder", "task");
  private static final Peek WORKER_POOL = Peek.at(EXECUTOR + "$Worker", "this$0");
  private static final Peek CONTROL = Peek.at(EXECUTOR, "ctl");
  private static final Peek CORE_SIZE = Peek.at(EXECUTOR, "corePoolSize");
  private static final Peek QUEUE = Peek.at(EXECUTOR, "workQueue");
  private static final Peek RUNNER = Peek.at(CONCURRENT + "FutureTask", "runner");
  private static final Peek CALLABLE = Peek.at(CONCURRENT + "FutureTask", "callable");
  private static final Peek ADAPTED = Peek.at(CONCURRENT + "Executors$RunnableAdapter", "task");
  private static final Peek DUE =
      Peek.at(CONCURRENT + "ScheduledThreadPoolExecutor$ScheduledFutureTask", "time");

  private final SnapshotBuilder snapshot;
  private final IdentityHashMap<Object, List<Thread>> workers = new IdentityHashMap<>();
  private final IdentityHashMap<Object, List<Thread>> futureWaiters = new IdentityHashMap<>();

  Pools(
      SnapshotBuilder snapshot,
      List<Thread> threads,
      Function<Thread, @Nullable Object> poolOfWorker) {
    this.snapshot = snapshot;
    for (Thread thread : threads) {
      Object pool = poolOf(taskOf(thread), snapshot.wantsEveryThread() ? MAX_WRAPPERS : 0);
      pool = pool != null ? pool : poolOfWorker.apply(thread);
      if (pool != null) {
        workers.computeIfAbsent(pool, key -> new ArrayList<>()).add(thread);
      }
      Object blocker = LockSupport.getBlocker(thread);
      if (RUNNER.isIn(blocker)) {
        futureWaiters.computeIfAbsent(blocker, key -> new ArrayList<>()).add(thread);
      }
    }
  }

  /** Returns whether the thread can be seen to be a worker of a {@code ThreadPoolExecutor}. */
  static boolean isWorker(Thread thread) {
    return WORKER_POOL.isIn(taskOf(thread));
  }

  private static @Nullable Object taskOf(Thread thread) {
    return TARGET.isIn(thread) ? TARGET.of(thread) : HOLDER_TASK.of(HOLDER.of(thread));
  }

  void addWaits() {
    futureWaiters.forEach((future, waiters) -> {
      Thread runner = RUNNER.thread(future);
      if (runner != null) {
        Resource result = Resource.of(ResourceType.FUTURE, future);
        snapshot.thread(runner).holds(new Hold(result));
        waiters.forEach(waiter -> waitFor(waiter, result, false));
      }
    });
    workers.forEach(this::addPool);
  }

  private void addPool(Object pool, List<Thread> threads) {
    List<Object> tasks = Queues.elements(QUEUE.of(pool));
    if (tasks.isEmpty()) {
      return;
    }
    Resource resource = Resource.of(ResourceType.POOL, pool);
    int size =
        CONTROL.of(pool) instanceof AtomicInteger control ? control.get() & WORKER_COUNT_MASK : -1;
    // A worker that was not found, or that the next task will start, may yet empty the queue.
    boolean known = size == threads.size() && size >= CORE_SIZE.number(pool);
    long now = System.nanoTime();
    int due = 0;
    for (Object task : tasks) {
      boolean later = DUE.isIn(task) && DUE.number(task) - now > 0;
      due += later ? 0 : 1;
      for (Thread waiter : waitersFor(task)) {
        waitFor(waiter, resource, later || !known);
      }
    }
    if (due > 0 && known) {
      snapshot.backlog(resource, due);
      threads.forEach(worker -> snapshot.thread(worker).holds(new Hold(resource)));
    }
  }

  /** A completion service and a scheduled pool each put a future of their own around a task. */
  private List<Thread> waitersFor(Object queued) {
    List<Thread> waiters = new ArrayList<>(0);
    for (Object task = queued; task != null; task = ADAPTED.of(CALLABLE.of(task))) {
      List<Thread> direct = futureWaiters.get(task);
      waiters.addAll(direct != null ? direct : Stages.waitersFor(task));
    }
    return waiters;
  }

  private void waitFor(Thread waiter, Resource resource, boolean mayEnd) {
    snapshot
        .thread(waiter)
        .waits(new Wait(resource, mayEnd || waiter.getState() != Thread.State.WAITING));
  }

  /**
   * Finds the worker in a thread's task, which a thread factory may have wrapped. Looking into a
   * wrapper can load classes, so the cheap look does not.
   */
  private static @Nullable Object poolOf(@Nullable Object task, int wrappers) {
    if (task == null || wrappers == 0 || WORKER_POOL.isIn(task)) {
      return WORKER_POOL.of(task);
    }
    try {
      for (Field field : task.getClass().getDeclaredFields()) {
        if (field.getType() == Runnable.class
            && !Modifier.isStatic(field.getModifiers())
            && field.trySetAccessible()) {
          Object pool = poolOf(field.get(task), wrappers - 1);
          if (pool != null) {
            return pool;
          }
        }
      }
      return null;
    } catch (IllegalAccessException | LinkageError opaque) {
      return null;
    }
  }
}
