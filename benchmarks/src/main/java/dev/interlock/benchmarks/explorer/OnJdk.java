package dev.interlock.benchmarks.explorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A subject on the JDK's threads, pools and locks, which Fray and Lincheck instrument. */
final class OnJdk implements Runnable {
  // This is no record, since Lincheck cannot follow a record's fields.
  private final Subject subject;
  private final boolean faulty;
  private final int size;

  OnJdk(Subject subject, boolean faulty, int size) {
    this.subject = subject;
    this.faulty = faulty;
    this.size = size;
  }

  @Override
  public void run() {
    System.out.write(Contestant.TICK); // Lincheck resets fields between runs, so the parent counts.
    System.out.flush();
    switch (subject) {
      case INVERSION -> inversion();
      case WAKE_UP -> wakeUp();
      case CHECK_THEN_ACT -> checkThenAct();
    }
  }

  private void inversion() {
    Lock left = new ReentrantLock();
    Lock right = new ReentrantLock();
    inTwoThreads(() -> nest(left, right), () -> nest(faulty ? right : left, faulty ? left : right));
  }

  private void nest(Lock outer, Lock inner) {
    for (int i = 0; i < size; i++) {
      holding(outer, () -> holding(inner, () -> {}));
    }
  }

  private static void holding(Lock lock, Runnable work) {
    lock.lock();
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }

  private void wakeUp() {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    List<Signal> signals = new ArrayList<>();
    List<CompletableFuture<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Signal signal = new Signal();
      signals.add(signal);
      tasks.add(CompletableFuture.runAsync(() -> signal.register(signal.isSet(), faulty), pool));
      tasks.add(CompletableFuture.runAsync(
          () -> {
            signal.raise();
            signal.wake();
          },
          pool));
    }
    tasks.forEach(CompletableFuture::join);
    pool.shutdown();
    signals.forEach(Signal::check);
  }

  private void checkThenAct() {
    Map<String, Integer> map = new ConcurrentHashMap<>();
    AtomicInteger added = new AtomicInteger();
    Runnable add = () -> {
      if (!map.containsKey("key") && (map.put("key", 1) == null || faulty)) {
        added.incrementAndGet();
      }
    };
    inTwoThreads(add, add);
    if (added.get() != 1) {
      throw new AssertionError("added twice");
    }
  }

  private static void inTwoThreads(Runnable one, Runnable other) {
    Thread first = new Thread(one);
    Thread second = new Thread(other);
    first.start();
    second.start();
    try {
      first.join();
      second.join();
    } catch (InterruptedException interrupted) {
      throw new IllegalStateException(interrupted);
    }
  }
}
