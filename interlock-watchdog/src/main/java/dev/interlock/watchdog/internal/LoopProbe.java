package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.internal.jdk.Peek;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/*
 * Overview. One tiny task is queued on the loop at each look. The turn changes whenever the loop is
 * seen to get on: a probe has run, a JDK pool has finished a task, or Netty's queue has shrunk. The loop is due
 * from the first probe that it accepted in the present turn.
 *
 * Several probes may be queued at once, so that a loop which is far behind, but working, still runs
 * one now and then and is not called blocked. After a few go unanswered they are sent seldom, which
 * spares a blocked loop's queue and still notices an executor that had only dropped them.
 *
 * Other executors hide the ends of their tasks, and a backlog then looks like one long task. Such a
 * loop is opaque, and is called blocked early only if its thread stands still.
 */
/** Tells whether one single-threaded executor gets on with its work. */
final class LoopProbe {
  private static final int EAGER_PROBES = 8;
  private static final int ROUNDS_BETWEEN_LATE_PROBES = 40;

  /**
   * A probe that the loop has yet to answer.
   *
   * @param since in active time
   */
  record Due(long turn, long since) {}

  final String name;
  private final Executor executor;
  private final @Nullable ThreadPoolExecutor pool;
  private final ActiveTime time;
  private final @Nullable Method shuttingDown;
  private final @Nullable Method pendingTasks;
  private final AtomicLong turn = new AtomicLong();
  private volatile Due due = new Due(-1, 0);
  private volatile long lastDelayNanos;
  private volatile WeakReference<@Nullable Thread> thread = new WeakReference<>(null);

  // These belong to whichever thread sends the probes.
  private int rounds;
  private long lastScore;

  LoopProbe(String name, Executor executor, ActiveTime time) {
    this.name = name;
    this.executor = executor;
    this.pool = poolBehind(executor);
    this.time = time;
    this.shuttingDown = nettyMethod(executor, "isShuttingDown");
    this.pendingTasks = nettyMethod(executor, "pendingTasks");
  }

  /** Queues a probe, and returns whether the executor is still in service. This may block. */
  boolean send() {
    if (isRetired()) {
      return false;
    }
    if (score() > lastScore) {
      turn.incrementAndGet();
    }
    long current = turn.get();
    boolean first = due.turn != current;
    rounds = first ? 0 : rounds + 1;
    if (rounds < EAGER_PROBES || rounds % ROUNDS_BETWEEN_LATE_PROBES == 0) {
      Due before = due;
      try {
        due = first ? new Due(current, time.now()) : before;
        executor.execute(probe());
      } catch (RuntimeException refused) {
        due = before; // A full queue says nothing of whether the loop gets on.
      }
    }
    lastScore = score(); // Now, since the probe itself lengthens the queue.
    return true;
  }

  /** Returns the unanswered probe, if the loop has not got on since it was queued. */
  @Nullable
  Due due() {
    Due latest = due;
    return latest.turn == turn.get() ? latest : null;
  }

  /** Returns the thread that ran the last probe, if it still lives. */
  @Nullable
  Thread thread() {
    Thread last = thread.get();
    return last != null && last.isAlive() ? last : null;
  }

  boolean isOpaque() {
    return pool == null && pendingTasks == null;
  }

  long lagNanos() {
    Due unanswered = due();
    return Math.max(lastDelayNanos, unanswered == null ? 0 : time.now() - unanswered.since);
  }

  private Runnable probe() {
    Thread sender = Thread.currentThread();
    long queued = System.nanoTime();
    long queuedInActiveTime = time.now();
    return () -> {
      Thread runner = Thread.currentThread();
      if (runner == sender) { // A direct executor, or a full one whose caller runs the task.
        turn.incrementAndGet();
        return;
      }
      if (!thread.refersTo(runner)) {
        thread = new WeakReference<>(runner);
      }
      lastDelayNanos = Math.min(System.nanoTime() - queued, time.atMostSince(queuedInActiveTime));
      turn.incrementAndGet();
    };
  }

  /** Returns a number that cannot rise while one task keeps the loop. */
  private long score() {
    if (pool != null) {
      return pool.getCompletedTaskCount();
    }
    return ask(pendingTasks) instanceof Integer pending ? -pending : lastScore;
  }

  /** A task would restart the quiet period of a Netty loop that is shutting down. */
  private boolean isRetired() {
    return (executor instanceof ExecutorService service && isShutdown(service))
        || (ask(shuttingDown) instanceof Boolean yes && yes);
  }

  /** {@code Executors.newSingleThreadExecutor} and its like put a wrapper around a pool. */
  private static @Nullable ThreadPoolExecutor poolBehind(Executor executor) {
    String wrapper = "java.util.concurrent.Executors$";
    Object inner = executor.getClass().getName().startsWith(wrapper)
        ? Peek.at(wrapper + "DelegatedExecutorService", "e").of(executor)
        : executor;
    return inner instanceof ThreadPoolExecutor found ? found : null;
  }

  private static boolean isShutdown(ExecutorService service) {
    try {
      return service.isShutdown();
    } catch (RuntimeException managedByAContainer) {
      return false;
    }
  }

  private @Nullable Object ask(@Nullable Method question) {
    try {
      return question == null ? null : question.invoke(executor);
    } catch (ReflectiveOperationException | RuntimeException cannotAsk) {
      return null;
    }
  }

  private static @Nullable Method nettyMethod(Executor executor, String name) {
    try {
      return executor.getClass().getMethod(name);
    } catch (NoSuchMethodException | LinkageError notNetty) {
      return null;
    }
  }
}
