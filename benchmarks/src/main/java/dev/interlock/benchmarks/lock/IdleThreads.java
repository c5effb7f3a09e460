package dev.interlock.benchmarks.lock;

import dev.interlock.benchmarks.harness.Program;
import dev.interlock.internal.Daemons;
import dev.interlock.lock.Mutex;
import java.util.concurrent.locks.LockSupport;

/** Reports how long after the last of many acquisitions Interlock has no thread left. */
final class IdleThreads {
  private IdleThreads() {}

  public static void main(String[] arguments) {
    Mutex<Counter> mutex = Mutex.of("busy", new Counter());
    while (!hasOwnThread()) {
      for (int i = 0; i < 100_000; i++) {
        mutex.run(Counter::increment);
      }
    }
    long idleSince = System.nanoTime();
    while (hasOwnThread()) {
      LockSupport.parkNanos(1_000_000);
    }
    Program.report("millis", (System.nanoTime() - idleSince) / 1e6);
  }

  private static boolean hasOwnThread() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().startsWith(Daemons.PREFIX));
  }
}
