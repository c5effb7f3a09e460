package dev.interlock.watchdog.internal;

import dev.interlock.internal.Log;
import dev.interlock.watchdog.HangListener;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Calls each listener on a thread of its own, from a bounded queue. */
final class Listeners {
  private static final int QUEUE_CAPACITY = 1024;

  private record Line(HangListener listener, ExecutorService thread, AtomicBoolean overflowed) {}

  private final List<Line> lines;

  Listeners(List<HangListener> listeners, Crew crew) {
    lines = listeners.stream()
        .map(one -> new Line(one, crew.serial("listener", QUEUE_CAPACITY), new AtomicBoolean()))
        .toList();
  }

  void tell(Consumer<HangListener> event) {
    for (Line line : lines) {
      try {
        line.thread.execute(() -> deliver(event, line.listener));
      } catch (RejectedExecutionException full) {
        if (!line.thread.isShutdown() && !line.overflowed.getAndSet(true)) {
          Log.warn(name(line.listener) + " does not keep up, so it misses events");
        }
      }
    }
  }

  private static void deliver(Consumer<HangListener> event, HangListener listener) {
    try {
      event.accept(listener);
    } catch (Throwable failure) { // Or the host's handler of uncaught exceptions might end it.
      Log.warn(name(listener) + " threw " + Failures.describe(failure));
    }
  }

  private static String name(HangListener listener) {
    return "The watchdog's listener " + listener.getClass().getName();
  }
}
