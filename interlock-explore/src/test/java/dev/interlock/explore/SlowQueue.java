package dev.interlock.explore;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.testing.Await;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** A pool's queue whose worker does not wake until the explorer waits for it, as under load. */
@SuppressWarnings("serial")
final class SlowQueue extends LinkedBlockingQueue<Runnable> implements AutoCloseable {
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition filled = lock.newCondition();
  private final CountDownLatch taking = new CountDownLatch(1);
  private final Semaphore offered = new Semaphore(0);
  private final Semaphore signalled = new Semaphore(0);
  private final Thread delayer = new Thread(this::signalAndDelay, "delayer");
  private final Thread test = Thread.currentThread();
  private volatile boolean delaying;
  private volatile boolean closed;

  SlowQueue() {
    delayer.start();
  }

  boolean isDelaying() {
    return delaying;
  }

  void awaitTaker() throws InterruptedException {
    assertTrue(taking.await(60, SECONDS));
    lock.lock();
    try {
      assertTrue(lock.hasWaiters(filled));
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean offer(Runnable task) {
    boolean added = super.offer(task);
    delaying = true;
    offered.release();
    assertTrue(assertDoesNotThrow(() -> signalled.tryAcquire(60, SECONDS)));
    return added;
  }

  @Override
  public Runnable take() throws InterruptedException {
    lock.lock();
    try {
      taking.countDown();
      while (isEmpty()) {
        filled.await();
      }
      return remove();
    } finally {
      lock.unlock();
    }
  }

  private boolean isAwaited() {
    List<StackTraceElement> stack = List.of(test.getStackTrace());
    return stack.stream().anyMatch(frame -> frame.getMethodName().equals("awaitSummoned"))
        && stack.stream().anyMatch(frame -> frame.getMethodName().equals("sleep"));
  }

  /** The worker needs the lock to return from its wait. */
  private void signalAndDelay() {
    try {
      while (true) {
        offered.acquire();
        lock.lock();
        try {
          filled.signal();
          signalled.release();
          Await.until(() -> closed || isAwaited());
          delaying = false;
        } finally {
          lock.unlock();
        }
      }
    } catch (InterruptedException over) {
      // The test is over.
    }
  }

  @Override
  public void close() {
    closed = true;
    delayer.interrupt();
  }
}
