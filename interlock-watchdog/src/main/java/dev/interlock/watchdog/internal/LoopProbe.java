package dev.interlock.watchdog.internal;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/*
 * Overview. One tiny task is queued on the loop at each look. The turn changes whenever the loop is
 * seen to get on: a probe has run, or the head of a JDK pool's queue has changed. The loop is due
 * from the first probe that it accepted in the present turn.
 *
 * Several probes may be queued at once, so that a loop which is far behind, but working, still runs
 * one now and then and is not called blocked. After a few go unanswered they are sent seldom, which
 * spares a blocked loop's queue and still notices an executor that had only dropped them.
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
  private final ActiveTime time;
  private final @Nullable Method shuttingDown;
  private final AtomicLong turn = new AtomicLong();
  private volatile Due due = new Due(-1, 0);
  private volatile long lastDelayNanos;
  private volatile WeakReference<@Nullable Thread> thread = new WeakReference<>(null);

  // These belong to whichever thread sends the probes.
  private int rounds;
  private WeakReference<@Nullable Object> head = new WeakReference<>(null);

  LoopProbe(String name, Executor executor, ActiveTime time) {
    this.name = name;
    this.executor = executor;
    this.time = time;
    this.shuttingDown = shuttingDownMethod(executor);
  }

  /** Queues a probe, and returns whether the executor is still in service. This may block. */
  boolean send() {
    if (isRetired()) {
      return false;
    }
    noteQueueHead();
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

  long lagNanos() {
    Due unanswered = due();
    return Math.max(lastDelayNanos, unanswered == null ? 0 : time.now() - unanswered.since);
  }

  private Runnable probe() {
    Thread sender = Thread.currentThread();
    long queued = System.nanoTime();
    return () -> {
      Thread runner = Thread.currentThread();
      if (runner == sender) { // A direct executor, or a full one whose caller runs the task.
        turn.incrementAndGet();
        return;
      }
      if (!thread.refersTo(runner)) {
        thread = new WeakReference<>(runner);
      }
      lastDelayNanos = System.nanoTime() - queued;
      turn.incrementAndGet();
    };
  }

  private void noteQueueHead() {
    if (executor instanceof ThreadPoolExecutor pool) {
      Object now = pool.getQueue().peek();
      if (!head.refersTo(now)) {
        if (!head.refersTo(null)) {
          turn.incrementAndGet();
        }
        head = new WeakReference<>(now);
      }
    }
  }

  /** A task would restart the quiet period of a Netty loop that is shutting down. */
  private boolean isRetired() {
    try {
      return (executor instanceof ExecutorService service && service.isShutdown())
          || (shuttingDown != null && shuttingDown.invoke(executor) instanceof Boolean yes && yes);
    } catch (ReflectiveOperationException | RuntimeException cannotAsk) {
      return false;
    }
  }

  private static @Nullable Method shuttingDownMethod(Executor executor) {
    try {
      return executor.getClass().getMethod("isShuttingDown");
    } catch (NoSuchMethodException | LinkageError notNetty) {
      return null;
    }
  }
}
