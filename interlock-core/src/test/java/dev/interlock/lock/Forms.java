package dev.interlock.lock;

import dev.interlock.internal.lock.LockInspector;
import dev.interlock.lock.LockFixture.Job;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** Some locks, and every way to take them, for tests that make each way fail. */
final class Forms {
  private static final Duration BRIEFLY = Duration.ofNanos(50_000);

  final Mutex<Object> outer = Mutex.of(LockFixture.fresh("outer"), null, LockOption.REENTRANT);
  final Mutex<Object> mutex;
  final RwLock<Object> table = RwLock.of(LockFixture.fresh("table"), null);

  private final Mutex<Object> twin;

  Forms() {
    String name = LockFixture.fresh("mutex");
    mutex = Mutex.of(name, null);
    twin = Mutex.of(name, null);
  }

  /** Returns each form by name, running {@code body} under {@link #mutex}. */
  @SuppressWarnings("WaitNotInLoop") // It waits for nothing.
  Map<String, Job> ofMutex(Runnable body) {
    Lock view = mutex.asLock();
    Condition changed = view.newCondition();
    Map<String, Job> forms = new TreeMap<>();
    forms.put("guard", () -> {
      try (Guard<Object> guard = mutex.lock()) {
        body.run();
      }
    });
    forms.put("interruptible", () -> {
      try (Guard<Object> guard = mutex.lockInterruptibly()) {
        body.run();
      }
    });
    forms.put("timed", () -> {
      try (Guard<Object> guard = mutex.tryLock(BRIEFLY).orElse(null)) {
        if (guard != null) {
          body.run();
        }
      }
    });
    forms.put("lambda", () -> mutex.run(value -> body.run()));
    forms.put("nested", () -> {
      try (Guard<Object> first = outer.lock();
          Guard<Object> again = outer.lock();
          Guard<Object> guard = mutex.lock()) {
        body.run();
      }
    });
    forms.put(
        "both",
        () -> Mutex.withBoth(mutex, twin, (first, second) -> {
          body.run();
          return null;
        }));
    forms.put("view", () -> {
      view.lock();
      try {
        body.run();
        changed.signal();
      } finally {
        view.unlock();
      }
    });
    forms.put("condition", () -> {
      view.lock();
      try {
        boolean unused = changed.await(0, TimeUnit.NANOSECONDS);
        body.run();
      } finally {
        view.unlock();
      }
    });
    return forms;
  }

  /** Returns each form of {@link #table} by name. */
  Map<String, Job> ofTable(Runnable reader, Runnable writer) {
    Map<String, Job> forms = new TreeMap<>();
    forms.put("read", () -> {
      try (Guard<Object> guard = table.read()) {
        reader.run();
      }
    });
    forms.put("timed read", () -> {
      try (Guard<Object> guard = table.tryRead(BRIEFLY).orElse(null)) {
        if (guard != null) {
          reader.run();
        }
      }
    });
    forms.put("write", () -> table.runWrite(value -> writer.run()));
    forms.put("timed write", () -> {
      try (Guard<Object> guard = table.tryWrite(BRIEFLY).orElse(null)) {
        if (guard != null) {
          writer.run();
        }
      }
    });
    forms.put("interruptible write", () -> {
      try (Guard<Object> first = outer.lock();
          Guard<Object> guard = table.writeInterruptibly()) {
        writer.run();
      }
    });
    return forms;
  }

  /** Returns the forms of all the locks. */
  Map<String, Job> all(Runnable body) {
    Map<String, Job> forms = ofMutex(body);
    forms.putAll(ofTable(body, body));
    return forms;
  }

  /** Throws unless every lock is free, and no thread is recorded as holding or awaiting one. */
  void requireFree(String after) {
    List<Lock> locks = List.of(
        outer.asLock(), mutex.asLock(), twin.asLock(), table.asReadWriteLock().writeLock());
    String records = LockInspector.threads().toString();
    for (Lock lock : locks) {
      String quotedName = lock.toString().substring("lock ".length());
      if (records.contains("lock=" + quotedName.replace("\"", "") + ",") || !lock.tryLock()) {
        throw new AssertionError(after + " left " + lock + " held: " + records);
      }
      lock.unlock();
    }
  }
}
