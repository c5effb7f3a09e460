package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.inTurn;
import static dev.interlock.agent.programs.Stage.start;
import static dev.interlock.agent.programs.Stage.together;
import static dev.interlock.agent.programs.Stage.under;
import static dev.interlock.agent.programs.Stage.until;

import io.netty.util.concurrent.DefaultEventExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Exchanger;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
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

  /** Orders two steps, on two threads that exist already, by nothing but a hand-off. */
  private static void ordered(Stage.Step first, Stage.Step give, Stage.Step take, Stage.Step second)
      throws InterruptedException {
    fresh();
    together(
        () -> {
          first.take();
          give.take();
        },
        () -> {
          take.take();
          second.take();
        });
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

  public static void startAndJoin() throws Exception {
    fresh();
    start("first", () -> a.append(b)).join();
    start("second", () -> b.append(a)).join();
  }

  public static void lockHeldAcrossStart() throws Exception {
    fresh();
    Thread child;
    synchronized (a) {
      child = start("child", () -> {
        a.setLength(0);
        b.append(a);
      });
      b.setLength(0);
    }
    child.join();
  }

  public static void latch() throws Exception {
    CountDownLatch latch = new CountDownLatch(1);
    ordered(() -> a.append(b), latch::countDown, latch::await, () -> b.append(a));
  }

  public static void polledLatch() throws Exception {
    CountDownLatch latch = new CountDownLatch(1);
    ordered(
        () -> a.append(b),
        latch::countDown,
        () -> until(() -> latch.getCount() == 0),
        () -> b.append(a));
  }

  public static void barrier() throws Exception {
    CyclicBarrier barrier = new CyclicBarrier(2);
    ordered(() -> a.append(b), barrier::await, barrier::await, () -> b.append(a));
  }

  public static void phaser() throws Exception {
    Phaser phaser = new Phaser(2);
    ordered(() -> a.append(b), phaser::arrive, phaser::arriveAndAwaitAdvance, () -> b.append(a));
  }

  public static void exchanger() throws Exception {
    Exchanger<String> swap = new Exchanger<>();
    ordered(() -> a.append(b), () -> swap.exchange(""), () -> swap.exchange(""), () -> b.append(a));
  }

  public static void signalSemaphore() throws Exception {
    Semaphore signal = new Semaphore(0);
    ordered(() -> a.append(b), () -> signal.release(2), signal::acquire, () -> b.append(a));
  }

  public static void futureTask() throws Exception {
    FutureTask<String> task = new FutureTask<>(() -> "");
    ordered(() -> a.append(b), task::run, task::get, () -> b.append(a));
  }

  public static void completableFutures() throws Exception {
    CompletableFuture<String> source = new CompletableFuture<>();
    CompletableFuture<Void> all = CompletableFuture.allOf(source.thenApplyAsync(String::trim));
    ordered(() -> a.append(b), () -> source.complete(""), all::join, () -> b.append(a));
  }

  public static void queues() throws Exception {
    for (BlockingQueue<Object> queue : List.<BlockingQueue<Object>>of(
        new ArrayBlockingQueue<>(1),
        new LinkedBlockingQueue<>(),
        new LinkedBlockingDeque<>(),
        new LinkedTransferQueue<>(),
        new SynchronousQueue<>())) {
      ordered(() -> a.append(b), () -> queue.put(new Object()), queue::take, () -> b.append(a));
    }
    BlockingQueue<Object> queue = new LinkedBlockingQueue<>();
    Stage.Step drain = () -> until(() -> queue.drainTo(new ArrayList<>()) > 0);
    ordered(() -> a.append(b), () -> queue.put(new Object()), drain, () -> b.append(a));
  }

  public static void guardThatNeedsNoWait() throws Exception {
    fresh();
    Guarded guarded = new Guarded();
    inTurn(
        () -> {
          a.append(b);
          guarded.open();
        },
        () -> {
          guarded.pass();
          b.append(a);
        });
  }

  private static final class Guarded {
    private boolean open;

    synchronized void open() {
      open = true;
      notifyAll();
    }

    void pass() throws InterruptedException {
      synchronized (this) {
        while (!open) {
          wait();
        }
      }
    }
  }

  public static void condition() throws Exception {
    Lock lock = new ReentrantLock();
    Condition changed = lock.newCondition();
    AtomicBoolean done = new AtomicBoolean();
    Stage.Step signal = () -> {
      done.set(true);
      changed.signal();
    };
    Stage.Step await = () -> {
      while (!done.get()) {
        changed.await();
      }
    };
    ordered(
        () -> a.append(b), () -> under(lock, signal), () -> under(lock, await), () -> b.append(a));
  }

  public static void executors() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    ForkJoinPool forkJoin = new ForkJoinPool(1);
    DefaultEventExecutor netty = new DefaultEventExecutor();
    for (Executor executor : List.of(pool, timer, forkJoin, netty)) {
      fresh();
      AtomicBoolean done = new AtomicBoolean();
      executor.execute(() -> done.set(true));
      until(() -> done.getAndSet(false));
      a.append(b);
      executor.execute(() -> done.set(b.append(a) != null));
      until(done::get);
    }
    List.of(pool, timer, forkJoin).forEach(ExecutorService::shutdown);
    netty.shutdownGracefully(0, 0, TimeUnit.SECONDS);
  }

  public static void poolTermination() throws Exception {
    fresh();
    ExecutorService pool = Executors.newSingleThreadExecutor();
    pool.execute(() -> a.append(b));
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.DAYS);
    b.append(a);
  }

  public static void forkJoinResult() throws Exception {
    fresh();
    AtomicBoolean begun = new AtomicBoolean();
    ForkJoinPool pool = new ForkJoinPool(1);
    ForkJoinTask<?> task = pool.submit(() -> begun.set(a.append(b) != null));
    until(begun::get);
    task.join();
    b.append(a);
  }

  public static void virtualThreads() throws Exception {
    if (Runtime.version().feature() >= 21) {
      fresh();
      Runnable first = () -> a.append(b);
      ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, first))
          .join();
      ExecutorService perTask = (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      perTask.execute(() -> b.append(a));
      perTask.shutdown();
      perTask.awaitTermination(1, TimeUnit.DAYS);
      a.append(b);
    }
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
