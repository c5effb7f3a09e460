package dev.interlock.benchmarks.watchdog;

import dev.interlock.benchmarks.harness.Crowd;
import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.watchdog.Watchdog;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reports the share of a core that a JVM of 1,000 waiting threads and one watched loop uses, from
 * 35 to 65 s after the watchdog's start, and its longest safepoint since that start.
 */
final class IdleCost {
  static final int THREADS = 1000;

  private static final ThreadMXBean CLOCKS = ManagementFactory.getThreadMXBean();
  private static final Duration SETTLING = Duration.ofSeconds(Effort.pick(35, 1));
  private static final Duration WINDOW = Duration.ofSeconds(Effort.pick(30, 1));

  private IdleCost() {}

  /**
   * Takes a {@link Crowd}, whether to start a watchdog, and the file of {@code -Xlog:safepoint}.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Crowd.valueOf(arguments[0]).start(THREADS);
    Path safepoints = Path.of(arguments[2]);
    Thread.sleep(2000); // The neighbours start their threads too.
    long earlier = pauses(safepoints).count();
    ExecutorService loop = Executors.newSingleThreadExecutor();
    try (Watchdog dog = Boolean.parseBoolean(arguments[1])
        ? Watchdog.builder().port(0).withoutBundles().eventLoop("io", loop).start()
        : null) {
      Thread.sleep(SETTLING.toMillis());
      long own = ownNanos();
      long process = processNanos();
      Thread.sleep(WINDOW.toMillis());
      Program.report(
          "process", 100.0 * (double) (processNanos() - process) / (double) WINDOW.toNanos());
      Program.report("own", 100.0 * (double) (ownNanos() - own) / (double) WINDOW.toNanos());
      Program.report(
          "pause", (double) pauses(safepoints).skip(earlier).reduce(0L, Math::max) / 1e6);
    } finally {
      loop.shutdown();
    }
  }

  private static long processNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static long ownNanos() {
    Thread[] all = new Thread[Thread.activeCount() + 16];
    return Arrays.stream(all, 0, Thread.enumerate(all))
        .filter(thread -> thread.getName().startsWith("interlock-"))
        .mapToLong(thread -> CLOCKS.getThreadCpuTime(thread.getId()))
        .sum();
  }

  private static Stream<Long> pauses(Path log) throws IOException {
    return Pattern.compile("Total: (\\d+) ns")
        .matcher(Files.readString(log))
        .results()
        .map(found -> Long.valueOf(found.group(1)));
  }
}
