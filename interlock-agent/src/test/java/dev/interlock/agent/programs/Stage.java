package dev.interlock.agent.programs;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * What the test programs share. Its own ordering is through a supplier, which the agent does not
 * see.
 */
public final class Stage {
  private Stage() {}

  /** Code that may throw; if it does, the JVM fails. */
  interface Step extends Runnable {
    void take() throws Exception;

    @Override
    default void run() {
      try {
        take();
      } catch (Exception | Error failure) {
        failure.printStackTrace();
        Runtime.getRuntime().halt(1);
      }
    }
  }

  /** Returns the names of a program's scenarios: its public static methods with no parameter. */
  public static List<String> scenarios(Class<?> program) {
    return Arrays.stream(program.getDeclaredMethods())
        .filter(
            method -> Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0)
        .map(Method::getName)
        .sorted()
        .toList();
  }

  static void play(Class<?> program) throws ReflectiveOperationException {
    for (String scenario : scenarios(program)) {
      program.getMethod(scenario).invoke(null);
    }
  }

  static Thread start(String name, Step step) {
    Thread thread = new Thread(step, name);
    thread.start();
    return thread;
  }

  /** Runs each step on a thread of its own, one after the other, as if by luck. */
  static void inTurn(Step... steps) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    AtomicBoolean previous = new AtomicBoolean(true);
    for (Step step : steps) {
      AtomicBoolean mine = previous;
      AtomicBoolean next = new AtomicBoolean();
      threads.add(start("turn-" + threads.size(), () -> {
        until(mine::get);
        step.take();
        next.set(true);
      }));
      previous = next;
    }
    joinAll(threads);
  }

  /** Runs each step on a thread of its own, all at once. */
  static void together(Step... steps) throws InterruptedException {
    joinAll(Arrays.stream(steps).map(step -> start("together", step)).toList());
  }

  static void joinAll(List<Thread> threads) throws InterruptedException {
    for (Thread thread : threads) {
      thread.join();
    }
  }

  static void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      pause();
    }
  }

  static void pause() {
    LockSupport.parkNanos(200_000);
  }

  static void under(Lock lock, Step step) {
    lock.lock();
    try {
      step.run();
    } finally {
      lock.unlock();
    }
  }

  /** Runs each task after the one before, on the same worker, as if by luck. */
  static void onOneWorker(ExecutorService pool, Step... tasks) {
    AtomicReference<Thread> worker = new AtomicReference<>();
    for (Step task : tasks) {
      worker.set(null);
      pool.execute(() -> {
        task.run();
        worker.set(Thread.currentThread());
      });
      until(() -> worker.get() != null && LockSupport.getBlocker(worker.get()) != null);
    }
    pool.shutdown();
  }

  /** Waits until the agent's thread has searched all that was recorded. */
  static void awaitSearch() throws ClassNotFoundException, NoSuchMethodException {
    Thread keeper = Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("interlock-agent"))
        .findFirst()
        .orElseThrow();
    Method hasQueued = Class.forName(
            "dev.interlock.agent.internal.track.Occurrences", false, keeper.getContextClassLoader())
        .getMethod("hasQueued");
    until(() -> isFalse(hasQueued));
    until(() -> Arrays.stream(keeper.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("awaitTick")));
  }

  private static boolean isFalse(Method test) {
    try {
      return test.invoke(null).equals(false);
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError(test.toString(), absent);
    }
  }
}
