package dev.interlock.benchmarks.agent;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The live heap under the agent, in a JVM of 64 MB, after each tenth of 100 million short-lived
 * locks and, on a JDK that has them, of a million virtual threads.
 */
public final class Memory {
  private static final int STEPS = 10;
  private static final int LOCKS = 100_000_000;
  private static final int THREADS = 1_000_000;
  private static final int THREADS_AT_ONCE = 1000;
  private static final Object OUTER = new Object();
  private static final Object INNER = new Object();

  /** Keeps the JIT from removing the locks. */
  static volatile Object latest = OUTER;

  private Memory() {}

  public static void main(String[] arguments) throws Exception {
    if (arguments.length == 0) {
      List<String> flags = List.of("-Xmx64m", Jvm.AGENT);
      System.exit(Jvm.running(flags, Memory.class, "here").inheritIO().start().waitFor());
    }
    measure("locks", Memory::shortLivedLocks);
    if (Runtime.version().feature() >= 21) {
      measure("virtual threads", Memory::virtualThreads);
    }
  }

  private static void measure(String what, Workload.Operation tenth) throws Exception {
    System.out.print("MB after each tenth of the " + what + ":");
    for (int step = 0; step < STEPS; step++) {
      tenth.run();
      System.gc();
      long used = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      System.out.printf(Locale.ROOT, " %.1f", used / 1e6);
    }
    System.out.println();
  }

  /** Each is taken under a lock that lives on, and over another. */
  @SuppressWarnings("StaticGuardedByInstance") // The field is a sink, and guarded by nothing.
  private static void shortLivedLocks() {
    for (int i = 0; i < LOCKS / STEPS / 2; i++) {
      Object monitor = new Object();
      ReentrantLock lock = new ReentrantLock();
      synchronized (OUTER) {
        synchronized (monitor) {
          lock.lock();
          try {
            latest = monitor;
          } finally {
            lock.unlock();
          }
        }
      }
    }
  }

  private static void virtualThreads() throws ReflectiveOperationException {
    ExecutorService threads = (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    Semaphore room = new Semaphore(THREADS_AT_ONCE);
    for (int i = 0; i < THREADS / STEPS; i++) {
      room.acquireUninterruptibly();
      threads.execute(() -> {
        synchronized (OUTER) {
          synchronized (INNER) {
            latest = INNER;
          }
        }
        room.release();
      });
    }
    room.acquireUninterruptibly(THREADS_AT_ONCE);
    threads.shutdown();
  }
}
