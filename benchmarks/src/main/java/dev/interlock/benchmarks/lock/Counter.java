package dev.interlock.benchmarks.lock;

import java.util.concurrent.locks.Lock;

/** The work done under every lock here. */
final class Counter {
  long value;

  long increment() {
    return ++value;
  }

  long incrementUnder(Lock lock) {
    lock.lock();
    try {
      return increment();
    } finally {
      lock.unlock();
    }
  }
}
