package dev.interlock.diagnosis.internal.jdk;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Threads that are remembered between snapshots without being kept alive. */
final class WeakThreads {
  static final WeakThreads NONE = new WeakThreads(List.of());

  private final List<WeakReference<Thread>> threads;

  WeakThreads(List<Thread> threads) {
    this.threads = threads.stream().map(WeakReference::new).toList();
  }

  List<Thread> alive() {
    List<Thread> alive = new ArrayList<>(threads.size());
    for (WeakReference<Thread> reference : threads) {
      Thread thread = reference.get();
      if (thread != null && thread.isAlive()) {
        alive.add(thread);
      }
    }
    return alive;
  }
}
