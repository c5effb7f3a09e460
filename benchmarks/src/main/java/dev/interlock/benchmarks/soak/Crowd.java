package dev.interlock.benchmarks.soak;

import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.lock.Mutex;
import dev.interlock.watchdog.Watchdog;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * A watchdog among very many threads. It must report nothing while they idle, keep its heap, warn
 * of each cap at most once, and still find a deadlock.
 */
@Command(
    name = "Crowd",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    footer = "Exits with 0 if every check passes, and 1 if any fails.")
public final class Crowd implements Callable<Integer> {
  private static final long HEAP_TOLERANCE = 4 << 20;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Option(names = "--platform", description = "Idle platform threads.")
  private int platform = 10_000;

  @Option(names = "--virtual", description = "Idle virtual threads; they need JDK 21 or later.")
  private int virtual;

  @Option(names = "--seconds", description = "How long each of two rounds of watching lasts.")
  private int seconds = 30;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Crowd()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    gather();
    long alone = liveBytes();
    List<String> warnings = new CopyOnWriteArrayList<>();
    try (Registration recording = Log.redirect((level, message) -> warnings.add(message));
        Watchdog dog = Watchdog.builder().withoutServer().withoutBundles().start()) {
      long first = watch();
      long second = watch();
      List<String> idleWarnings = List.copyOf(warnings);
      boolean quiet = dog.active().isEmpty();
      System.out.printf(
          "%,d KiB live alone; the watchdog added %,d KiB, and then %,d%n",
          alone >> 10, (first - alone) >> 10, (second - first) >> 10);
      idleWarnings.forEach(warning -> System.out.println("warning: " + warning));
      boolean once = Set.copyOf(idleWarnings).size() == idleWarnings.size();
      boolean passed = findsDeadlock(dog) && quiet && once && second - first < HEAP_TOLERANCE;
      System.out.println(passed ? "ok" : "FAIL");
      return passed ? 0 : 1;
    }
  }

  private void gather() throws ReflectiveOperationException, InterruptedException {
    Mutex<String> used = Mutex.of("used", "");
    CountDownLatch arrived = new CountDownLatch(platform + virtual);
    Semaphore never = new Semaphore(0);
    Runnable idle = () -> {
      used.lock().close();
      arrived.countDown();
      never.acquireUninterruptibly();
    };
    for (int i = 0; i < platform; i++) {
      new Thread(idle).start();
    }
    for (int i = 0; i < virtual; i++) {
      Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, idle);
    }
    arrived.await();
  }

  /** Returns the live heap after one round. */
  private long watch() throws InterruptedException {
    Duration before = cpuTime();
    TimeUnit.SECONDS.sleep(seconds);
    System.out.printf(
        "the process took %.1f %% of a core%n",
        cpuTime().minus(before).toMillis() / 10.0 / seconds);
    return liveBytes();
  }

  private static boolean findsDeadlock(Watchdog dog) throws InterruptedException {
    long start = System.nanoTime();
    Saboteur.deadlock();
    while (dog.active().isEmpty() && System.nanoTime() - start < PATIENCE.toNanos()) {
      TimeUnit.MILLISECONDS.sleep(10);
    }
    System.out.printf(
        "%d deadlock found after %.1f s%n", dog.active().size(), (System.nanoTime() - start) / 1e9);
    return dog.active().size() == 1;
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
