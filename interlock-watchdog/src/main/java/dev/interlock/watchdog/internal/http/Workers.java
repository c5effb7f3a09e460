package dev.interlock.watchdog.internal.http;

import dev.interlock.watchdog.internal.Crew;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Runs exchanges so that slow clients cannot shut others out. The JDK's server reads and writes on
 * the exchange's thread with no time limit, and interrupting that thread closes the connection. So
 * each new exchange interrupts those that are overdue and, if too many are open, the oldest.
 */
final class Workers implements Executor {
  private static final int MAX_OPEN = 64;

  private final ThreadPoolExecutor pool;
  private final long patienceNanos;

  /** When each thread began its exchange, oldest first. Guarded by itself. */
  private final Map<Thread, Long> open = new LinkedHashMap<>();

  Workers(Crew crew, Duration patience) {
    // Those that were interrupted, and those that have yet to begin, need threads too.
    pool = crew.parallel("http", 4 * MAX_OPEN);
    patienceNanos = patience.toNanos();
  }

  @Override
  public void execute(Runnable exchange) {
    pool.execute(() -> {
      begin();
      try {
        exchange.run();
      } catch (Error noRoom) {
        // It has cost this exchange, and must not reach the host's handler of uncaught exceptions.
      } finally {
        synchronized (open) {
          open.remove(Thread.currentThread());
        }
      }
    });
  }

  /** Interrupts every exchange, and takes no more. */
  void stop() {
    pool.shutdownNow();
  }

  private void begin() {
    synchronized (open) {
      long now = System.nanoTime();
      for (Iterator<Map.Entry<Thread, Long>> all = open.entrySet().iterator(); all.hasNext(); ) {
        Map.Entry<Thread, Long> oldest = all.next();
        if (open.size() < MAX_OPEN && now - oldest.getValue() < patienceNanos) {
          break;
        }
        oldest.getKey().interrupt();
        all.remove();
      }
      open.put(Thread.currentThread(), now);
    }
  }
}
