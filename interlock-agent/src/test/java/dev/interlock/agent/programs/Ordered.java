package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.inTurn;
import static dev.interlock.agent.programs.Stage.start;
import static dev.interlock.agent.programs.Stage.together;
import static dev.interlock.agent.programs.Stage.under;
import static dev.interlock.agent.programs.Stage.until;

import io.netty.util.concurrent.DefaultEventExecutor;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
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
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** As {@link Infeasible}, where one half of each cycle comes before the other in every schedule. */
@SuppressWarnings({"JdkObsolete", "LockNotBeforeTry", "FutureReturnValueIgnored"})
public final class Ordered {
  private static StringBuffer a = new StringBuffer();
  private static StringBuffer b = new StringBuffer();

  private Ordered() {}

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

  public static void startAndJoin() throws Exception {
    fresh();
    start("first", () -> a.append(b)).join();
    start("second", () -> b.append(a)).join();
  }

  public static void polledEnd() {
    fresh();
    Thread first = start("first", () -> a.append(b));
    until(() -> first.getState() == Thread.State.TERMINATED);
    b.append(a);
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

  public static void tasksOfOneWorkerBeforeTheTermination() throws Exception {
    fresh();
    ExecutorService pool = Executors.newCachedThreadPool();
    Stage.onOneWorker(pool, () -> a.append(b), () -> {});
    pool.awaitTermination(1, TimeUnit.DAYS);
    b.append(a);
  }

  public static void peekedElement() throws Exception {
    BlockingQueue<Object> queue = new LinkedBlockingQueue<>();
    Stage.Step peek = () -> until(() -> queue.peek() != null);
    ordered(() -> a.append(b), () -> queue.put(new Object()), peek, () -> b.append(a));
  }

  public static void shutdownHook() {
    StringBuffer first = new StringBuffer();
    StringBuffer second = new StringBuffer();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> second.append(first)));
    first.append(second);
  }

  public static void cleaner() {
    fresh();
    AtomicBoolean cleaned = new AtomicBoolean();
    Object resource = new Object();
    Cleaner.create().register(resource, () -> cleaned.set(b.append(a) != null));
    try {
      a.append(b);
    } finally {
      Reference.reachabilityFence(resource);
    }
    resource = null;
    until(() -> {
      System.gc();
      return cleaned.get();
    });
  }
}
