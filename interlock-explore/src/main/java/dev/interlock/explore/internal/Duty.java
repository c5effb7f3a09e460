package dev.interlock.explore.internal;

import java.util.Arrays;
import java.util.Set;

/** What the stack of a thread outside the run says of the work that it can be given. */
enum Duty {
  /** It takes no work, as far as can be told. */
  NONE,
  /** It is in the middle of a task. */
  WORKING,
  /** It waits on a queue or a selector, or is about to. */
  AWAITING_WORK,
  /** It is a scheduler's or a {@code Timer}'s, and has no timer to wait for. */
  AWAITING_FIRST_TIMER,
  /** It is a scheduler's or a {@code Timer}'s, and will wake by itself. */
  AWAITING_TIMER;

  private static final Set<String> POOL_WAITS = Set.of("getTask", "awaitWork", "loop");
  private static final Set<String> POOL_LOOPS = Set.of("runWorker");
  private static final Set<String> QUEUE_WAITS = Set.of("take", "takeFirst", "poll", "pollFirst");
  private static final Set<String> SELECTS = Set.of("doSelect", "epollWait", "keventWait");

  static Duty of(Thread thread) {
    Thread.State state = thread.getState();
    StackTraceElement[] stack = thread.getStackTrace();
    if (isInSchedulersLoop(stack)) {
      return state == Thread.State.WAITING
          ? AWAITING_FIRST_TIMER
          : state == Thread.State.TIMED_WAITING ? AWAITING_TIMER : AWAITING_WORK;
    }
    if (calls(stack, POOL_WAITS)
        || isSelecting(stack)
        || (state == Thread.State.RUNNABLE && isStarting(stack))) {
      return AWAITING_WORK;
    }
    if (calls(stack, POOL_LOOPS) || Threads.isTimer(thread)) {
      return WORKING;
    }
    if (calls(stack, QUEUE_WAITS)) {
      return AWAITING_WORK;
    }
    return isInNettysLoop(stack) ? WORKING : NONE;
  }

  /** The nearest frame that is no part of waiting tells an idle thread from a waiting task. */
  private static boolean isInSchedulersLoop(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      String name = frame.getClassName();
      if (!name.equals("java.lang.Object")
          && !name.startsWith("jdk.internal.")
          && !name.startsWith("java.util.concurrent.locks.")
          && !name.equals("java.util.concurrent.ForkJoinPool")) {
        return name.equals("java.util.TimerThread") || name.endsWith("$DelayedWorkQueue");
      }
    }
    return false;
  }

  private static boolean isSelecting(StackTraceElement[] stack) {
    return Arrays.stream(stack).anyMatch(frame -> SELECTS.contains(frame.getMethodName()));
  }

  private static boolean isInNettysLoop(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .anyMatch(frame -> frame.getClassName().contains(".SingleThreadEventExecutor"));
  }

  /** A pool's new thread may not have got as far as its loop. */
  private static boolean isStarting(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .map(StackTraceElement::getClassName)
        .allMatch(name -> name.equals("java.lang.Thread") || name.endsWith("Executor$Worker"));
  }

  private static boolean calls(StackTraceElement[] stack, Set<String> methods) {
    for (StackTraceElement frame : stack) {
      if (frame.getClassName().startsWith("java.util.concurrent.")
          && methods.contains(frame.getMethodName())) {
        return true;
      }
    }
    return false;
  }
}
