package dev.interlock.internal;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/**
 * Logs to the {@link System.Logger} {@code dev.interlock} without ever blocking the caller. The
 * host's logging may be the very thing that is stuck, so a daemon does the writing, and lines
 * beyond a bounded queue are only counted.
 */
public final class Log {
  private static final int QUEUE_CAPACITY = 1024;
  private static final ThreadPoolExecutor WRITER = Daemons.serial("log", QUEUE_CAPACITY);
  private static final AtomicLong DROPPED = new AtomicLong();
  private static final ExitDelay EXIT = new ExitDelay(Duration.ofSeconds(2), unwritten -> {});

  private static volatile BiConsumer<Level, String> sink = Log::toHost;

  private Log() {}

  /** Queues one message. */
  public static void write(Level level, String message) {
    Headroom.require(); // An executor that overflows half-way may never start a thread again.
    BiConsumer<Level, String> target = sink;
    Runnable delivery = () -> deliver(target, level, message);
    EXIT.begin();
    if (!queue(delivery)) {
      EXIT.end();
      DROPPED.incrementAndGet();
    }
  }

  /** Queues one warning. */
  public static void warn(String message) {
    write(Level.WARNING, message);
  }

  /** Sends messages to {@code target} instead of the host's logging, until the result is closed. */
  public static Registration redirect(BiConsumer<Level, String> target) {
    BiConsumer<Level, String> previous = sink;
    sink = target;
    return () -> sink = previous;
  }

  /** Waits for the messages queued so far, and returns whether they were written in time. */
  public static boolean flush(long timeout, TimeUnit unit) throws InterruptedException {
    CountDownLatch written = new CountDownLatch(1);
    return queue(written::countDown) && written.await(timeout, unit);
  }

  /**
   * Waits for the messages queued so far, and then for the end of the thread that wrote them.
   * Returns whether both came in time, which they do not if messages keep coming.
   */
  public static boolean finish(long timeout, TimeUnit unit) throws InterruptedException {
    long start = System.nanoTime();
    BlockingQueue<Thread> reply = new ArrayBlockingQueue<>(1);
    Thread writer =
        queue(() -> reply.add(Thread.currentThread())) ? reply.poll(timeout, unit) : null;
    if (writer == null) {
      return false;
    }
    TimeUnit.NANOSECONDS.timedJoin(writer, unit.toNanos(timeout) - (System.nanoTime() - start));
    return !writer.isAlive();
  }

  private static boolean queue(Runnable job) {
    try {
      WRITER.execute(job);
      return true;
    } catch (RejectedExecutionException | OutOfMemoryError noRoom) {
      return false;
    }
  }

  private static void deliver(BiConsumer<Level, String> target, Level level, String message) {
    try {
      target.accept(level, message);
      long dropped = DROPPED.getAndSet(0);
      if (dropped > 0) {
        target.accept(Level.WARNING, dropped + " of Interlock's messages could not be logged");
      }
    } catch (Throwable brokenLogging) {
      DROPPED.incrementAndGet();
    } finally {
      EXIT.end();
    }
  }

  private static void toHost(Level level, String message) {
    System.Logger logger = System.getLogger("dev.interlock");
    boolean wanted = logger.isLoggable(level);
    if (EXIT.isExiting()) {
      // Logging frameworks shut themselves down at exit, and then drop what they are given.
      System.err.println(level + ": " + message);
    } else if (wanted) {
      logger.log(level, message);
    }
  }
}
