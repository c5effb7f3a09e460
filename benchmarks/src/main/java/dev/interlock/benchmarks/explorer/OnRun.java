package dev.interlock.benchmarks.explorer;

import dev.interlock.explore.Run;
import dev.interlock.explore.Scenario;
import dev.interlock.lock.Mutex;
import dev.interlock.point.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** A subject on a run's threads and pool, with a yield point between any two shared accesses. */
record OnRun(Subject subject, boolean faulty, int size) implements Scenario {
  private static final YieldPoint READ = YieldPoint.of("peers::reader::after_read");
  private static final YieldPoint RAISED = YieldPoint.of("peers::writer::after_raise");
  private static final YieldPoint CHECKED = YieldPoint.of("peers::add::after_check");

  @Override
  public void run(Run run) {
    switch (subject) {
      case INVERSION -> inversion(run);
      case WAKE_UP -> wakeUp(run);
      case CHECK_THEN_ACT -> checkThenAct(run);
    }
  }

  private void inversion(Run run) {
    Mutex<Object> left = Mutex.of("left", new Object());
    Mutex<Object> right = Mutex.of("right", new Object());
    run.thread("one", () -> nest(left, right));
    run.thread("two", () -> nest(faulty ? right : left, faulty ? left : right));
    run.drain();
  }

  private void nest(Mutex<Object> outer, Mutex<Object> inner) {
    for (int i = 0; i < size; i++) {
      outer.run(held -> inner.run(also -> {}));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // drain waits for these tasks.
  private void wakeUp(Run run) {
    Executor pool = run.pool("pool", 2);
    List<Signal> signals = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Signal signal = new Signal();
      signals.add(signal);
      CompletableFuture.runAsync(
          () -> {
            boolean seen = signal.isSet();
            READ.pass(pool, () -> signal.register(seen, faulty));
          },
          pool);
      CompletableFuture.runAsync(
          () -> {
            signal.raise();
            RAISED.pass(pool, signal::wake);
          },
          pool);
    }
    run.drain();
    signals.forEach(Signal::check);
  }

  private void checkThenAct(Run run) {
    Map<String, Integer> map = new ConcurrentHashMap<>();
    AtomicInteger added = new AtomicInteger();
    Run.Action add = () -> {
      boolean absent = !map.containsKey("key");
      CHECKED.block();
      if (absent && (map.put("key", 1) == null || faulty)) {
        added.incrementAndGet();
      }
    };
    run.thread("one", add);
    run.thread("two", add);
    run.drain();
    if (added.get() != 1) {
      throw new AssertionError("added twice");
    }
  }
}
