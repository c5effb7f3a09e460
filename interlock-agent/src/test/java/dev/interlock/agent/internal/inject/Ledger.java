package dev.interlock.agent.internal.inject;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;

/** Stands for a library that has no points. */
class Ledger implements Supplier<String> {
  final List<String> steps = new CopyOnWriteArrayList<>();
  final ReentrantLock lock = new ReentrantLock();
  final StampedLock stamps = new StampedLock();

  Ledger() {
    steps.clear();
  }

  void post() {
    steps.add("begun");
    synchronized (this) {
      steps.add("monitor");
      lock.lock();
      try {
        steps.add("lock");
        flush();
        steps.add("flushed");
      } finally {
        lock.unlock();
      }
    }
    steps.add("done");
  }

  private void flush() {
    steps.add("flush");
  }

  void save() throws IOException {
    flush();
  }

  void audit() {
    long stamp = stamps.writeLock();
    try {
      flush();
    } finally {
      stamps.unlockWrite(stamp);
    }
  }

  void fill() {
    synchronized (this) {
      while (steps.size() < 3) {
        steps.add("row");
      }
    }
  }

  synchronized long balance() {
    steps.add("balance");
    return 5;
  }

  static double scale(double amount) {
    while (amount > 10) {
      amount /= 10;
    }
    return amount;
  }

  static String scale(String[] amounts, int index) {
    return amounts[index];
  }

  boolean isEmpty() {
    return steps.size() == 0;
  }

  List<String> history() {
    return steps;
  }

  @Override
  public String get() {
    return "ledger";
  }
}
