package dev.interlock.agent.internal.track;

import dev.interlock.diagnosis.internal.jdk.Peek;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.SynchronousQueue;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Two tasks that one worker happened to run in turn could have run side by side, if the pool
 * can have several workers. So after a task that made some request for the first time, the worker's
 * clock goes back to what it was before that task. What it drops is kept aside for whoever waits for
 * the worker's end. Other tasks cost nothing, and mostly run on several workers in any case.
 *
 * A worker that keeps state of its own stays one thread: a lock in that state would be another object
 * on another worker.
 */
/** Takes the order out of the tasks of one worker. */
final class Workers {
  private Workers() {}

  /** The thread is the worker of a pool, and is not in any task. */
  static void betweenTasks(TrackedThread me) {
    long[] clock = HappensBefore.advance(me);
    if (me.madeNewRequest) {
      me.madeNewRequest = false;
      if (me.depth == 0 && me.clockBeforeTask != null && isInterchangeable(me)) {
        me.clockOfTasks = Clocks.join(me.clockOfTasks, clock);
        me.clock = me.clockBeforeTask;
        me.seenSignals = Clocks.NOTHING;
      }
    }
    if (me.clockBeforeTask != me.clock) {
      me.clockBeforeTask = me.clock;
    }
  }

  /** Orders the rest of the thread after all of its tasks. */
  static void afterAllTasks(TrackedThread me) {
    HappensBefore.follow(me, me.clockOfTasks);
  }

  private static boolean isInterchangeable(TrackedThread me) {
    Thread thread = Thread.currentThread();
    me.muted = true;
    try {
      return thread.getClass().getClassLoader() == null
          && Insight.canHaveSeveral(thread, me.pool)
          && !Insight.hasLocals(thread);
    } finally {
      me.muted = false;
    }
  }

  /** Reads fields, since the host may override a pool's methods. Most programs never load it. */
  private static final class Insight {
    private static final String POOL = "java.util.concurrent.ThreadPoolExecutor";
    private static final String LOCALS = "java.lang.ThreadLocal$ThreadLocalMap";
    private static final Peek CORE_SIZE = Peek.at(POOL, "corePoolSize");
    private static final Peek MAX_SIZE = Peek.at(POOL, "maximumPoolSize");
    private static final Peek QUEUE = Peek.at(POOL, "workQueue");
    private static final Peek PLAIN = Peek.at("java.lang.Thread", "threadLocals");
    private static final Peek INHERITABLE = Peek.at("java.lang.Thread", "inheritableThreadLocals");
    private static final Peek TABLE = Peek.at(LOCALS, "table");
    private static final Peek VALUE = Peek.at(LOCALS + "$Entry", "value");

    static boolean canHaveSeveral(Thread thread, @Nullable Object pool) {
      if (thread instanceof ForkJoinWorkerThread worker) {
        return worker.getPool().getClass() == ForkJoinPool.class
            && worker.getPool().getParallelism() > 1;
      }
      return CORE_SIZE.number(pool) > 1
          || (MAX_SIZE.number(pool) > 1 && QUEUE.of(pool) instanceof SynchronousQueue);
    }

    static boolean hasLocals(Thread thread) {
      return anyOfTheHost(PLAIN.of(thread)) || anyOfTheHost(INHERITABLE.of(thread));
    }

    private static boolean anyOfTheHost(@Nullable Object locals) {
      for (Object entry : TABLE.of(locals) instanceof Object[] table ? table : new Object[0]) {
        Object value = VALUE.of(entry);
        String name = value == null ? "" : value.getClass().getName();
        if (value != null
            && !(value instanceof TrackedThread)
            && !name.startsWith("sun.")
            && !name.startsWith("jdk.")) {
          return true;
        }
      }
      return false;
    }
  }
}
