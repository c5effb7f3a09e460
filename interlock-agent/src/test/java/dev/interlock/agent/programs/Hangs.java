package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.start;
import static dev.interlock.agent.programs.Stage.under;
import static dev.interlock.agent.programs.Stage.until;

import dev.interlock.lock.LockOrder;
import dev.interlock.lock.Mutex;
import dev.interlock.lock.RwLock;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultEventExecutor;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import javax.sql.DataSource;

/** Hangs that only the hooks can explain, beside threads named "healthy" that merely wait. */
@SuppressWarnings({"FutureReturnValueIgnored", "LockNotBeforeTry"})
public final class Hangs {
  private Hangs() {}

  public static void main(String[] arguments) throws Exception {
    Stage.play(Hangs.class);
    waitLong();
  }

  private static void waitLong() throws InterruptedException {
    new CountDownLatch(1).await(1, TimeUnit.DAYS);
  }

  private static ThreadFactory named(String name) {
    return task -> new Thread(() -> task.run(), name);
  }

  /** A scheduled pool queues a future of its own around each task. */
  public static void scheduledPool() {
    ExecutorService pool = Executors.newScheduledThreadPool(1, named("scheduled"));
    pool.submit(() -> pool.invokeAll(List.of(() -> 1)));
    ExecutorService other = Executors.newScheduledThreadPool(1, named("scheduled-stage"));
    other.submit(() -> CompletableFuture.supplyAsync(() -> 1, other).join());
  }

  public static void monitors() {
    Object[] locks = {new Object(), new Object()};
    CyclicBarrier both = new CyclicBarrier(2);
    for (int i = 0; i < 2; i++) {
      int own = i;
      start("monitor-" + i, () -> {
        synchronized (locks[own]) {
          both.await(1, TimeUnit.DAYS);
          synchronized (locks[1 - own]) {
            both.reset();
          }
        }
      });
    }
  }

  public static void stamps() {
    StampedLock lock = new StampedLock();
    start("stamp", () -> under(lock.asWriteLock(), lock::writeLock));
  }

  public static void permits() {
    Semaphore mutex = new Semaphore(1);
    start("permit", () -> Infeasible.permitted(mutex, mutex::acquire));
  }

  public static void pairsOfPermits() {
    Semaphore permits = new Semaphore(4);
    CyclicBarrier both = new CyclicBarrier(2);
    for (int i = 0; i < 2; i++) {
      start("pair-" + i, () -> {
        permits.acquire(2);
        both.await();
        permits.acquire(2);
      });
    }
  }

  public static void completableFuture() {
    Lock lock = new ReentrantLock();
    ExecutorService pool = Executors.newSingleThreadExecutor(named("supplier"));
    Runnable task = () -> under(lock, () -> {});
    start(
        "consumer",
        () -> under(
            lock, () -> CompletableFuture.runAsync(task, pool).thenRun(() -> {}).join()));
  }

  public static void forkJoin() {
    Lock lock = new ReentrantLock();
    AtomicBoolean begun = new AtomicBoolean();
    start(
        "joiner",
        () -> under(lock, () -> {
          ForkJoinTask<?> task = new ForkJoinPool(1).submit(() -> {
            Thread.currentThread().setName("forked");
            begun.set(true);
            under(lock, () -> {});
          });
          until(begun::get);
          task.join();
        }));
  }

  public static void wrappedWorker() {
    ExecutorService pool = Executors.newSingleThreadExecutor(named("wrapped"));
    pool.submit(() -> pool.submit(() -> {}).get());
  }

  public static void leak() throws InterruptedException {
    Lock lock = new ReentrantLock();
    start("leaker", () -> forget(lock)).join();
    start("victim", () -> under(lock, () -> {}));
  }

  private static void forget(Lock lock) {
    lock.lock();
  }

  public static void connections() {
    DataSource pool = TinyPool.of(1);
    start("borrower", () -> {
      pool.getConnection().close();
      try (Connection first = pool.getConnection();
          Connection second = pool.getConnection()) {
        throw new AssertionError("The pool has one connection");
      }
    });
  }

  public static void ownReadLock() {
    RwLock<String> index = RwLock.of("index", "");
    Lock lock = new ReentrantLock();
    CyclicBarrier both = new CyclicBarrier(2);
    start(
        "reader",
        () -> under(index.asReadWriteLock().readLock(), () -> {
          both.await();
          under(lock, () -> {});
        }));
    start(
        "writer",
        () -> under(lock, () -> {
          both.await();
          index.runWrite(value -> {});
        }));
  }

  public static void ownOrder() {
    LockOrder order = LockOrder.of("outer > inner");
    Mutex<String> outer = order.mutex("outer", "");
    Mutex<String> inner = order.mutex("inner", "");
    start("disorderly", () -> inner.run(first -> outer.run(second -> {})));
  }

  public static void eventLoops() {
    loop("loop").execute((Stage.Step) Hangs::waitLong);
    loop("healthy idle loop").execute(() -> {});
    loop("healthy busy loop").scheduleWithFixedDelay(() -> {}, 0, 5, TimeUnit.MILLISECONDS);
    new DefaultEventExecutor(named("healthy blocking executor"))
        .execute((Stage.Step) Hangs::waitLong);
  }

  private static EventLoopGroup loop(String name) {
    return new MultiThreadIoEventLoopGroup(1, named(name), NioIoHandler.newFactory());
  }

  public static void signalSemaphore() {
    Semaphore jobs = new Semaphore(0);
    jobs.release();
    start("healthy consumer", () -> Infeasible.permitted(jobs, jobs::acquire));
  }

  public static void connectionHandedOn() {
    DataSource pool = TinyPool.of(1);
    start("healthy dispatcher", () -> {
      Connection connection = pool.getConnection();
      start("healthy user", () -> {
        connection.createStatement();
        waitLong();
      });
      pool.getConnection();
    });
  }

  public static void ownTermination() {
    ExecutorService pool = Executors.newFixedThreadPool(1, named("closer"));
    pool.submit(() -> pool.awaitTermination(1, TimeUnit.DAYS));
    ExecutorService other = Executors.newFixedThreadPool(1, named("healthy impatient closer"));
    other.submit(() -> other.awaitTermination(10, TimeUnit.MINUTES));
  }

  public static void terminationUnderLock() {
    Lock lock = new ReentrantLock();
    ExecutorService pool = Executors.newFixedThreadPool(1, named("last-task"));
    start(
        "owner",
        () -> under(lock, () -> {
          pool.execute(() -> under(lock, () -> {}));
          pool.shutdown();
          pool.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
        }));
  }

  /** Waits that end, for the histograms. The monitor's last for more than two looks. */
  public static void slowHolder() {
    ReadWriteLock lock = new ReentrantReadWriteLock();
    Object monitor = new BitSet();
    start("healthy slow holder", () -> {
      while (true) {
        List<Thread> waiters = new ArrayList<>();
        under(lock.writeLock(), () -> {
          synchronized (monitor) {
            waiters.add(start("healthy reader", () -> under(lock.readLock(), () -> {})));
            waiters.add(start("healthy entrant", () -> enter(monitor)));
            Thread.sleep(1200); // The slow work.
          }
        });
        Stage.joinAll(waiters);
      }
    });
  }

  private static void enter(Object monitor) {
    synchronized (monitor) {
      monitor.notifyAll();
    }
  }
}
