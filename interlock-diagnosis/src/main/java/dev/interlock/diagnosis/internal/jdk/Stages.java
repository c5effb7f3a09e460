package dev.interlock.diagnosis.internal.jdk;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the threads that wait for a queued {@code CompletableFuture} task. A waiter does not refer
 * to its future, so the search runs forwards, from the task through the stages that depend on it.
 */
public final class Stages {
  private static final int MAX_STEPS = 1000;
  private static final String FUTURE = "java.util.concurrent.CompletableFuture";
  private static final List<Peek> RESULTS = List.of(
      Peek.at(FUTURE + "$AsyncSupply", "dep"),
      Peek.at(FUTURE + "$AsyncRun", "dep"),
      Peek.at(FUTURE + "$UniCompletion", "dep"));
  private static final Peek DEPENDANTS = Peek.at(FUTURE, "stack");
  private static final Peek NEXT = Peek.at(FUTURE + "$Completion", "next");
  private static final Peek BASE = Peek.at(FUTURE + "$CoCompletion", "base");
  private static final Peek WAITER = Peek.at(FUTURE + "$Signaller", "thread");
  private static final Peek ACTION = Peek.at(FUTURE + "$UniWhenComplete", "fn");

  private Stages() {}

  /** Returns the threads that cannot go on until this future completes. */
  public static List<Thread> waitersOf(Object future) {
    return waitersBehind(dependants(future));
  }

  static List<Thread> waitersFor(Object task) {
    return waitersBehind(List.of(task));
  }

  private static List<Thread> waitersBehind(List<Object> first) {
    List<Thread> waiters = new ArrayList<>(0);
    Deque<Object> steps = new ArrayDeque<>(first);
    for (int taken = 0; taken < MAX_STEPS && !steps.isEmpty(); taken++) {
      Object step = steps.remove();
      Object base = BASE.of(step);
      Thread waiter = WAITER.thread(step);
      if (waiter != null) {
        waiters.add(waiter);
      } else {
        steps.addAll(dependants(resultOf(base == null ? step : base)));
      }
    }
    return waiters;
  }

  /** Returns the future that cannot complete without this step; an "either" stage can. */
  private static @Nullable Object resultOf(Object step) {
    if (step.getClass().getName().startsWith(FUTURE + "$Or")) {
      return null;
    }
    return RESULTS.stream()
        .filter(field -> field.isIn(step))
        .findFirst()
        .map(field -> field.of(step))
        .orElse(null);
  }

  /** Returns what waits for a future, or nothing if {@code orTimeout} will complete it anyway. */
  private static List<Object> dependants(@Nullable Object future) {
    List<Object> dependants = new ArrayList<>();
    for (Object next = DEPENDANTS.of(future);
        next != null && dependants.size() < MAX_STEPS;
        next = NEXT.of(next)) {
      Object action = ACTION.of(next);
      if (action != null && action.getClass().getName().equals(FUTURE + "$Canceller")) {
        return List.of();
      }
      dependants.add(next);
    }
    return dependants;
  }
}
