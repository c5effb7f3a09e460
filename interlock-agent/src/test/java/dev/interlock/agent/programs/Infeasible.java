package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.inTurn;
import static dev.interlock.agent.programs.Stage.start;
import static dev.interlock.agent.programs.Stage.together;
import static dev.interlock.agent.programs.Stage.under;
import static dev.interlock.agent.programs.Stage.until;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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

  public static void gateHeldFromSubmitToGet() throws Exception {
    fresh();
    Lock gate = new ReentrantLock();
    ExecutorService pool = Executors.newFixedThreadPool(2);
    inTurn(
        () -> under(gate, () -> pool.submit(() -> a.append(b)).get()),
        () -> under(gate, () -> b.append(a)),
        () -> under(
            gate, () -> CompletableFuture.runAsync(() -> b.append(a), pool).join()));
    pool.shutdown();
  }

  /** The search meets the task's request while nothing shows yet that it will be waited for. */
  public static void gateHeldAcrossALongTask() throws Exception {
    fresh();
    Lock gate = new ReentrantLock();
    CountDownLatch done = new CountDownLatch(1);
    inTurn(
        () -> under(gate, () -> b.append(a)),
        () -> under(gate, () -> {
          start("task", () -> {
            a.append(b);
            Stage.awaitSearch();
            done.countDown();
          });
          done.await();
        }));
  }

  public static void twoTasksOfASingleWorker() throws Exception {
    fresh();
    Stage.onOneWorker(Executors.newFixedThreadPool(1), () -> a.append(b), () -> b.append(a));
  }

  public static void lockOfOneWorker() throws Exception {
    fresh();
    ThreadLocal<StringBuffer> own = ThreadLocal.withInitial(StringBuffer::new);
    Stage.onOneWorker(
        Executors.newCachedThreadPool(),
        () -> a.append(own.get()),
        () -> own.get().append(a));
  }

  public static void staticInitialiserFirst() throws Exception {
    fresh();
    inTurn(Initialised::touch, () -> {
      Initialised.touch();
      b.append(a);
    });
  }

  private static final class Initialised {
    static {
      a.append(b);
    }

    static void touch() {}
  }

  /** The JDK can throw the error after the release, where no hook follows. */
  public static void stackOverflowInUnlockLeavesNoHold() throws Exception {
    for (boolean read : new boolean[] {true, false}) {
      fresh();
      ReentrantReadWriteLock both = new ReentrantReadWriteLock();
      Lock lock = read ? both.readLock() : both.writeLock();
      Stage.Step reverse = () -> {
        synchronized (a) {
          under(both.writeLock(), () -> {});
        }
      };
      inTurn(reverse, () -> {
        lock.lock();
        unlockAtTheBrink(both, lock);
        a.setLength(0);
      });
    }
  }

  /** Runs out of stack, and then tries with ever more room until the lock is free. */
  @SuppressWarnings("InfiniteRecursion")
  private static void unlockAtTheBrink(ReentrantReadWriteLock both, Lock lock) {
    try {
      unlockAtTheBrink(both, lock);
    } catch (StackOverflowError brink) {
      if (both.isWriteLocked() || both.getReadLockCount() > 0) {
        lock.unlock();
      }
    }
  }
}
