package dev.interlock.benchmarks.lock;

import dev.interlock.lock.Mutex;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Whose locks a benchmark uses, where one piece of code can use anybody's. */
public enum Maker {
  INTERLOCK,
  GUAVA,
  JDK;

  Lock lock(String name) {
    return switch (this) {
      case INTERLOCK -> Mutex.of(name, 0).asLock();
      case GUAVA -> Peers.guava(name);
      case JDK -> new ReentrantLock();
    };
  }

  /** Returns locks that each have a name of their own. */
  Lock[] locks(int count) {
    return IntStream.range(0, count).mapToObj(i -> lock("name" + i)).toArray(Lock[]::new);
  }
}
