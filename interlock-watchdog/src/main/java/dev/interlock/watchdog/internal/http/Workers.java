package dev.interlock.watchdog.internal.http;

import dev.interlock.watchdog.internal.Crew;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Runs exchanges so that slow clients cannot shut others out, or fill the heap. The JDK's server
 * reads and writes on the exchange's thread with no time limit, and interrupting that thread closes
 * the connection. So each new exchange interrupts those that are overdue and, while too many are
 * open or their replies are too large, the oldest.
 */
final class Workers implements Executor {
  static final int MAX_OPEN = 64;
  static final long MAX_UNSENT_BYTES = 16 << 20;

  /**
   * An exchange has this long to show what it is, since its thread may be waiting for a processor.
   */
  static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private static final long FAVOUR_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final ThreadPoolExecutor pool;
  private final long patienceNanos;

  /** Holds the server's dispatcher back while it is far ahead of the threads, in a flood. */
  private final Semaphore room = new Semaphore(MAX_OPEN + MAX_OPEN / 4);

  /** Oldest first. Guarded by itself. */
  private final Map<Thread, Exchange> open = new LinkedHashMap<>();

  private static final class Exchange {
    final long start = System.nanoTime();
    boolean favoured;
    long bytes;

    long age() {
      return System.nanoTime() - start;
    }

    boolean isSpared() {
      return favoured && age() <= FAVOUR_NANOS;
    }
  }

  /**
   * Creates the workers.
   *
   * @param patience how long an exchange may take before a later one may end it
   */
  Workers(Crew crew, Duration patience) {
    // Those that were interrupted, and those that have yet to begin, need threads too.
    pool = crew.parallel("http", 4 * MAX_OPEN);
    patienceNanos = patience.toNanos();
  }

  @Override
  public void execute(Runnable exchange) {
    boolean counted = awaitRoom();
    try {
      pool.execute(() -> run(exchange, counted));
    } catch (RuntimeException | Error refused) {
      room.release(counted ? 1 : 0);
      throw refused;
    }
  }

  /** Spares the calling thread's exchange for a few seconds, so that a flood cannot end it. */
  void favour() {
    synchronized (open) {
      Exchange own = open.get(Thread.currentThread());
      if (own != null) {
        own.favoured = true;
      }
    }
  }

  /** Counts the reply that the calling thread is about to send. It is sent whatever its size. */
  void holds(long bytes) {
    synchronized (open) {
      Exchange own = open.get(Thread.currentThread());
      if (own != null) {
        own.bytes = bytes;
        while (open.values().stream().mapToLong(other -> other.bytes).sum()
            > MAX_UNSENT_BYTES + bytes) {
          endOldest(other -> other != own && other.bytes > 0);
        }
      }
    }
  }

  /** Interrupts every exchange, and takes no more. */
  void stop() {
    pool.shutdownNow();
  }

  private boolean awaitRoom() {
    try {
      return room.tryAcquire(1, TimeUnit.SECONDS);
    } catch (InterruptedException stray) {
      return false;
    }
  }

  private void run(Runnable exchange, boolean counted) {
    try {
      begin();
      exchange.run();
    } catch (InterruptedException stopped) {
      // The server is closing, and so is the connection.
    } catch (Error noRoom) {
      // It has cost this exchange, and must not reach the host's handler of uncaught exceptions.
    } finally {
      synchronized (open) {
        open.remove(Thread.currentThread());
        open.notifyAll();
      }
      room.release(counted ? 1 : 0);
    }
  }

  private void begin() throws InterruptedException {
    synchronized (open) {
      boolean overdue = true;
      while (overdue) {
        overdue = endOldest(other -> other.age() >= patienceNanos);
      }
      while (open.size() >= MAX_OPEN) {
        makeRoom();
      }
      open.put(Thread.currentThread(), new Exchange());
    }
  }

  /**
   * Ends the oldest exchange but for a few favoured ones, or waits while that one is in its grace.
   */
  private void makeRoom() throws InterruptedException {
    synchronized (open) {
      // A flood of favoured ones must not leave the rest a single place to queue for.
      boolean few = open.values().stream().filter(Exchange::isSpared).count() <= MAX_OPEN / 4;
      Exchange next = open.values().stream()
          .filter(other -> !few || !other.isSpared())
          .findFirst()
          .orElseThrow();
      long grace = GRACE_NANOS - next.age();
      if (grace > 0) {
        TimeUnit.NANOSECONDS.timedWait(open, grace);
      } else {
        endOldest(other -> other == next);
      }
    }
  }

  /** Returns whether there was one of that sort. */
  private boolean endOldest(Predicate<Exchange> sort) {
    for (Iterator<Map.Entry<Thread, Exchange>> all = open.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<Thread, Exchange> oldest = all.next();
      if (sort.test(oldest.getValue())) {
        oldest.getKey().interrupt();
        all.remove();
        return true;
      }
    }
    return false;
  }
}
