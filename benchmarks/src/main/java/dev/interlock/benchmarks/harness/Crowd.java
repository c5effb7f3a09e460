package dev.interlock.benchmarks.harness;

import dev.interlock.lock.Mutex;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

/** Daemon threads that wait for ever, as those of an idle or a stuck service do. */
public enum Crowd {
  /** All wait on queues. */
  POOL,
  /** A quarter each wait on a queue, sleep, wait on a monitor and read a socket. */
  MIXED,
  /** All wait for one lock, which the thread that started them holds. */
  QUEUED;

  private static final int DEPTH = 40;
  private static final ReentrantLock HELD = new ReentrantLock();

  /** Starts the threads. Each has used an Interlock lock, and waits 40 frames deep. */
  @SuppressWarnings("LockNotBeforeTry") // Held until the process ends.
  public void start(int threads) throws InterruptedException {
    HELD.lock();
    List<Stopwatch.Step> ways = switch (this) {
      case POOL -> List.of(Crowd::take);
      case MIXED ->
        List.of(Crowd::take, () -> Thread.sleep(Long.MAX_VALUE), Crowd::await, Crowd::read);
      case QUEUED -> List.of(HELD::lockInterruptibly);
    };
    Mutex<String> used = Mutex.of("used", "");
    CountDownLatch started = new CountDownLatch(threads);
    for (int i = 0; i < threads; i++) {
      Stopwatch.Step way = ways.get(i % ways.size());
      daemon(() -> {
        used.run(value -> started.countDown());
        descend(DEPTH, way);
      });
    }
    started.await();
  }

  /** Starts two threads that take two {@code ReentrantLock}s in opposite orders. */
  public static void deadlock() {
    List<ReentrantLock> locks = List.of(new ReentrantLock(), new ReentrantLock());
    CyclicBarrier both = new CyclicBarrier(2);
    for (int i = 0; i < 2; i++) {
      int first = i;
      daemon(() -> {
        locks.get(first).lockInterruptibly();
        both.await();
        locks.get(1 - first).lockInterruptibly();
      });
    }
  }

  /** Starts one thread. */
  public static void daemon(Stopwatch.Step body) {
    Thread thread = new Thread(() -> {
      try {
        body.run();
      } catch (Exception failure) {
        throw new IllegalStateException(failure);
      }
    });
    thread.setDaemon(true);
    thread.start();
  }

  private static void descend(int depth, Stopwatch.Step way) throws Exception {
    if (depth == 0) {
      way.run();
    } else {
      descend(depth - 1, way);
    }
  }

  private static void take() throws InterruptedException {
    new LinkedBlockingQueue<Runnable>().take().run();
  }

  private static void await() throws InterruptedException {
    Object monitor = new Object();
    synchronized (monitor) {
      while (true) {
        monitor.wait();
      }
    }
  }

  private static void read() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      socket.receive(new DatagramPacket(new byte[1], 1));
    }
  }
}
