package foreign;

import dev.interlock.annotation.*;
import dev.interlock.finding.Kind;
import dev.interlock.lock.*;
import dev.interlock.loop.*;
import dev.interlock.point.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

class Adopter {
  final Mutex<int[]> state = Mutex.of("state", new int[1]);
  final Lock view = state.asLock();
  final Semaphore permits = new Semaphore(1);

  void throughTheView() { view.lock(); try { permits.release(); } finally { view.unlock(); } }
}

class Neighbour {
  final Lock lock = new ReentrantLock(); // <- foreign-lock
  final ReadWriteLock table = new ReentrantReadWriteLock(); // <- foreign-lock
  @SuppressInterlock(value = Kind.FOREIGN_LOCK, reason = "a library asks for one")
  final Lock excused = new ReentrantLock();
  int count;

  synchronized void method() { count++; } // <- foreign-lock
  void block() { synchronized (this) { count++; } } // <- foreign-lock
  void locks() { lock.lock(); try { count++; } finally { lock.unlock(); } }
  void locksTheExcused() { excused.lock(); try { count++; } finally { excused.unlock(); } }
  void given(ReentrantLock other) { other.lock(); other.unlock(); } // <- foreign-lock
  void library(StringBuffer text, Vector<String> list) { list.add(text.toString()); }
}
