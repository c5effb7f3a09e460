package dev.interlock.benchmarks.diagnosis;

import dev.interlock.diagnosis.LiveJvm;
import dev.interlock.diagnosis.Thresholds;
import dev.interlock.diagnosis.Tracker;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import jdk.jfr.consumer.RecordingStream;

/**
 * Prints the share of a core, and the longest pause of the JVM, that two looks a second cost. The
 * looks keep their real pace, since a rarely run method is neither compiled nor in the cache.
 *
 * <p>Arguments: how the threads wait ({@code queue}, {@code sleep}, {@code wait}, {@code lock} or
 * {@code mixed}), their number, and the seconds to measure after five of warming up.
 */
public final class LookCost {
  private static final List<String> IDLE_SHAPES = List.of("queue", "sleep", "wait", "latch");
  private static final ReentrantLock HELD = new ReentrantLock();
  private static final int DEPTH = 40;
  private static final int GAP_MILLIS = 500;
  private static final int WARM_UP_LOOKS = 10;

  private static volatile Duration longestPause = Duration.ZERO;

  private LookCost() {}

  @SuppressWarnings("LockNotBeforeTry") // Held until the process ends.
  public static void main(String[] arguments) throws InterruptedException {
    HELD.lock();
    int threads = Integer.parseInt(arguments[1]);
    for (int i = 0; i < threads; i++) {
      String shape =
          arguments[0].equals("mixed") ? IDLE_SHAPES.get(i % IDLE_SHAPES.size()) : arguments[0];
      Thread thread = new Thread(() -> rest(shape, DEPTH));
      thread.setDaemon(true);
      thread.start();
    }
    try (RecordingStream events = new RecordingStream()) {
      events.enable("jdk.ExecuteVMOperation").withThreshold(Duration.ZERO);
      events.onEvent(event -> {
        if (event.getString("operation").contains("Thread")
            && event.getDuration().compareTo(longestPause) > 0) {
          longestPause = event.getDuration();
        }
      });
      events.startAsync();
      double share = measure(Integer.parseInt(arguments[2]) * 1000 / GAP_MILLIS);
      System.out.printf(
          "%s, %d threads: %.3f %% of a core, longest pause %.1f ms%n",
          arguments[0], threads, share * 100, longestPause.toNanos() / 1e6);
    }
  }

  private static double measure(int looks) throws InterruptedException {
    ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
    LiveJvm jvm = new LiveJvm(List.of());
    Tracker tracker = new Tracker(Thresholds.DEFAULT, System::nanoTime);
    long start = 0;
    for (int look = -WARM_UP_LOOKS; look < looks; look++) {
      start = look == 0 ? clocks.getCurrentThreadCpuTime() : start;
      tracker.update(jvm.look());
      Thread.sleep(GAP_MILLIS);
    }
    return (clocks.getCurrentThreadCpuTime() - start) / (1e6 * GAP_MILLIS * looks);
  }

  @SuppressWarnings("WaitNotInLoop") // Nothing notifies it.
  private static void rest(String shape, int depth) {
    if (depth > 0) {
      rest(shape, depth - 1);
      return;
    }
    try {
      switch (shape) {
        case "queue" -> new LinkedBlockingQueue<Runnable>().take().run();
        case "sleep" -> TimeUnit.DAYS.sleep(1);
        case "latch" -> new CountDownLatch(1).await();
        case "lock" -> HELD.lockInterruptibly();
        case "wait" -> {
          Object monitor = new Object();
          synchronized (monitor) {
            monitor.wait();
          }
        }
        default -> throw new IllegalArgumentException("no such way to wait: " + shape);
      }
    } catch (InterruptedException ended) {
      Thread.currentThread().interrupt();
    }
  }
}
