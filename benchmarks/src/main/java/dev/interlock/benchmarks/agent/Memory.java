package dev.interlock.benchmarks.agent;

import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.FlatHeap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The live heap under the agent, over many short-lived {@code locks} or virtual {@code threads}.
 */
public final class Memory {
  private static final int STEPS = FlatHeap.STEPS;
  private static final int LOCKS = Effort.pick(100_000_000, 100_000);
  private static final int THREADS = Effort.pick(1_000_000, 10_000);
  private static final int THREADS_AT_ONCE = 1000;
  private static final Object OUTER = new Object();
  private static final Object INNER = new Object();

  /** Keeps the JIT from removing the locks. */
  static volatile Object latest = OUTER;

  private Memory() {}

  public static void main(String[] arguments) throws Exception {
    Workload.Operation tenth =
        arguments[0].equals("locks") ? Memory::shortLivedLocks : Memory::virtualThreads;
    FlatHeap heap = new FlatHeap();
    for (int step = 0; step < STEPS; step++) {
      tenth.run();
      heap.read();
    }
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
