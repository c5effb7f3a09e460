package dev.interlock.benchmarks.lock;

import dev.interlock.benchmarks.harness.Program;
import dev.interlock.lock.Mutex;
import java.lang.ref.Reference;

/** Reports the heap that a mutex keeps once it has been used. */
final class IdleSize {
  private static final int INSTANCES = 100_000;

  private IdleSize() {}

  public static void main(String[] arguments) {
    Object[] kept = new Object[INSTANCES];
    Mutex.of("idle", "").run(value -> {}); // What all locks of a name share is not counted.
    double before = Program.liveMegabytes();
    for (int i = 0; i < kept.length; i++) {
      Mutex<String> mutex = Mutex.of("idle", "");
      mutex.run(value -> {});
      kept[i] = mutex;
    }
    try {
      Program.report("bytes", (Program.liveMegabytes() - before) * 1e6 / INSTANCES);
    } finally {
      Reference.reachabilityFence(kept);
    }
  }
}
