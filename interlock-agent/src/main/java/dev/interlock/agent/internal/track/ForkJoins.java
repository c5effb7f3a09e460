package dev.interlock.agent.internal.track;

import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RecursiveTask;

/**
 * The order of fork-join tasks. The parts of a recursive computation can be too small to afford an
 * identity hash each, so all of their forks are published on one object. All completions are
 * published on another, for them and for whoever waits for a whole pool. Any other task carries its
 * own order.
 */
final class ForkJoins {
  private static final Object FORKS = ForkJoinPool.class;
  private static final Object COMPLETIONS = ForkJoinTask.class;

  private ForkJoins() {}

  static void event(TrackedThread me, Event event, Object task) {
    switch (event) {
      case FORK -> fork(me, task);
      case FORKED_BEGIN -> begin(me, task);
      case FORKED_END -> {
        me.endTask(task);
        HappensBefore.publish(me, COMPLETIONS);
      }
      case FORKED_DONE -> done(me, task);
      case JOINING -> me.awaitedTask = task;
      case JOINED -> {
        me.awaitedTask = null;
        HappensBefore.observe(me, standsAlone(task) ? task : COMPLETIONS);
      }
      default -> throw new IllegalArgumentException(event.name());
    }
  }

  private static void fork(TrackedThread me, Object task) {
    if (standsAlone(task)) {
      HappensBefore.handOver(me, task, null);
    } else {
      HappensBefore.publish(me, FORKS);
    }
  }

  private static void begin(TrackedThread me, Object task) {
    if (!me.isInTask() && Thread.currentThread() instanceof ForkJoinWorkerThread) {
      Workers.betweenTasks(me);
    }
    HappensBefore.observe(me, standsAlone(task) ? task : FORKS);
    me.beginTask(task, task);
  }

  private static void done(TrackedThread me, Object task) {
    HappensBefore.publish(me, COMPLETIONS);
    if (standsAlone(task)) {
      HappensBefore.handOver(me, task, null);
    }
  }

  private static boolean standsAlone(Object task) {
    return task instanceof ForkJoinTask
        && !(task instanceof RecursiveTask
            || task instanceof RecursiveAction
            || task instanceof CountedCompleter);
  }
}
