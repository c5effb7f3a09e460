package dev.interlock.watchdog;

import static dev.interlock.testing.Await.until;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Threads that hang until this is closed, which interrupts them. */
public final class Wedge implements AutoCloseable {
  public static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final List<Thread> threads = new ArrayList<>();

  public interface Body {
    void run() throws InterruptedException;
  }

  /** Two threads, {@code name-1} and {@code name-2}, that each want the other's lock. */
  public static Wedge deadlock(String name) throws Exception {
    Wedge wedge = new Wedge();
    ReentrantLock one = new ReentrantLock();
    ReentrantLock two = new ReentrantLock();
    CountDownLatch both = new CountDownLatch(2);
    wedge.start(name + "-1", () -> holding(one, () -> meetThenTake(both, two)));
    wedge.start(name + "-2", () -> holding(two, () -> meetThenTake(both, one)));
    until(() -> one.hasQueuedThreads() && two.hasQueuedThreads());
    return wedge.settled();
  }

  /** A thread {@code holder} that runs {@code body} under a lock that {@code waiter} wants. */
  public static Wedge behind(Body body) throws Exception {
    Wedge wedge = new Wedge();
    ReentrantLock lock = new ReentrantLock();
    wedge.start("holder", () -> holding(lock, body));
    until(lock::isLocked);
    wedge.start("waiter", () -> holding(lock, () -> {}));
    until(lock::hasQueuedThreads);
    return wedge.settled();
  }

  public static void forever() throws InterruptedException {
    new CountDownLatch(1).await();
  }

  public Thread start(String name, Body body) {
    Thread thread = new Thread(
        () -> {
          try {
            body.run();
          } catch (InterruptedException released) {
            // The wedge was closed.
          }
        },
        name);
    thread.setDaemon(true);
    thread.start();
    threads.add(thread);
    return thread;
  }

  /** Waits until no thread is running. */
  public Wedge settled() throws Exception {
    until(() -> threads.stream().noneMatch(thread -> thread.getState() == Thread.State.RUNNABLE));
    return this;
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    until(() -> threads.stream().noneMatch(Thread::isAlive));
  }

  private static void meetThenTake(CountDownLatch both, Lock lock) throws InterruptedException {
    both.countDown();
    both.await();
    holding(lock, () -> {});
  }

  private static void holding(Lock lock, Body body) throws InterruptedException {
    lock.lockInterruptibly();
    try {
      body.run();
    } finally {
      lock.unlock();
    }
  }
}
