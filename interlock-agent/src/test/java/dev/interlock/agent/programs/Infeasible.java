package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.inTurn;
import static dev.interlock.agent.programs.Stage.start;
import static dev.interlock.agent.programs.Stage.together;
import static dev.interlock.agent.programs.Stage.under;
import static dev.interlock.agent.programs.Stage.until;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Each scenario takes two locks in both orders, and cannot deadlock. A cycle is reported once for
 * its sites, so each has lines of its own that take the locks.
 */
@SuppressWarnings({"JdkObsolete", "LockNotBeforeTry", "FutureReturnValueIgnored"})
public final class Infeasible {
  private static StringBuffer a = new StringBuffer();
  private static StringBuffer b = new StringBuffer();

  private Infeasible() {}

  private static void fresh() {
    a = new StringBuffer();
    b = new StringBuffer();
  }

  public static void oneThread() {
    fresh();
    a.append(b);
    b.append(a);
  }

  public static void gateLock() throws Exception {
    fresh();
    Lock gate = new ReentrantLock();
    inTurn(() -> under(gate, () -> a.append(b)), () -> under(gate, () -> b.append(a)));
  }

  public static void gateHeldFromStartToJoin() throws Exception {
    fresh();
    Lock gate = new ReentrantLock();
    inTurn(
        () -> under(gate, () -> b.append(a)),
        () -> under(gate, () -> {
          Thread parent = Thread.currentThread();
          start("child", () -> {
                until(() -> parent.getState() == Thread.State.WAITING);
                a.append(b);
              })
              .join();
        }));
  }

  public static void gateSemaphore() throws Exception {
    fresh();
    Semaphore gate = new Semaphore(1);
    inTurn(() -> permitted(gate, () -> a.append(b)), () -> permitted(gate, () -> b.append(a)));
  }

  static void permitted(Semaphore semaphore, Stage.Step step) {
    semaphore.acquireUninterruptibly();
    step.run();
    semaphore.release();
  }

  public static void tryLock() throws Exception {
    fresh();
    Lock lock = new ReentrantLock();
    inTurn(() -> under(lock, () -> a.setLength(0)), () -> {
      synchronized (a) {
        if (lock.tryLock(1, TimeUnit.DAYS)) {
          lock.unlock();
        }
      }
    });
  }

  public static void releaseByMethodReference() throws Exception {
    fresh();
    Lock lock = new ReentrantLock();
    Runnable unlock = lock::unlock;
    inTurn(
        () -> {
          lock.lock();
          unlock.run();
          a.setLength(0);
        },
        () -> {
          synchronized (a) {
            under(lock, () -> {});
          }
        });
  }

  public static void readersWhoseWriterCameFirst() throws Exception {
    ReadWriteLock first = new ReentrantReadWriteLock();
    ReadWriteLock second = new ReentrantReadWriteLock();
    together(() -> under(first.writeLock(), () -> {}), () -> under(second.writeLock(), () -> {}));
    inTurn(
        () -> under(first.readLock(), () -> under(second.readLock(), () -> {})),
        () -> under(second.readLock(), () -> under(first.readLock(), () -> {})));
  }

  public static void differentBins() throws Exception {
    fresh();
    Map<Integer, Integer> map = new ConcurrentHashMap<>(Map.of(2, 2));
    inTurn(() -> map.computeIfAbsent(1, key -> a.length()), () -> {
      synchronized (a) {
        map.remove(2);
      }
    });
  }

  public static void constructor() throws Exception {
    fresh();
    AtomicReference<Built> published = new AtomicReference<>();
    inTurn(() -> published.set(new Built()), () -> {
      synchronized (a) {
        published.get().reset();
      }
    });
  }

  private static final class Built {
    Built() {
      reset();
    }

    synchronized void reset() {
      a.setLength(0);
    }
  }

  public static void exceptionLeavesTheMonitor() throws Exception {
    fresh();
    inTurn(
        () -> {
          try {
            a.setLength(-1);
          } catch (IndexOutOfBoundsException expected) {
            b.setLength(0);
          }
        },
        () -> b.append(a));
  }

  public static void stackOverflowLeavesNoHold() throws Exception {
    fresh();
    Lock lock = new ReentrantLock();
    inTurn(
        () -> {
          try {
            recurse();
          } catch (StackOverflowError expected) {
            under(lock, () -> {});
          }
        },
        () -> under(lock, () -> a.setLength(0)));
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void recurse() {
    synchronized (a) {
      recurse();
    }
  }
}
