package dev.interlock.benchmarks.watchdog;

import dev.interlock.lock.Mutex;
import dev.interlock.watchdog.Watchdog;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;

/**
 * Measures a watchdog over idle threads: its processor time, the longest safepoint, and then how
 * soon it reports a deadlock. Arguments: threads, seconds, the file of {@code -Xlog:safepoint}, and
 * {@code pool} for threads that all wait on a queue, or {@code mixed} for a quarter each that do
 * so, sleep, wait on a monitor and read a socket.
 */
public final class IdleCost {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Duration SETTLING = Duration.ofSeconds(5);

  private IdleCost() {}

  public static void main(String[] arguments) throws Exception {
    int threads = Integer.parseInt(arguments[0]);
    Duration window = Duration.ofSeconds(Long.parseLong(arguments[1]));
    Path safepoints = Path.of(arguments[2]);
    List<Callable<?>> ways = List.of(
        () -> new LinkedBlockingQueue<>().take(), IdleCost::sleep, IdleCost::await, IdleCost::read);
    Mutex<String> used = Mutex.of("used", "");
    for (int i = 0; i < threads; i++) {
      Callable<?> way = ways.get(arguments[3].equals("pool") ? 0 : i % ways.size());
      start(() -> {
        used.lock().close();
        return way.call();
      });
    }
    Thread.sleep(1000);
    measure("no watchdog", SETTLING);
    long earlier = pauses(safepoints).size();
    ExecutorService loop = Executors.newSingleThreadExecutor();
    try (Watchdog dog =
        Watchdog.builder().port(0).withoutBundles().eventLoop("io", loop).start()) {
      measure("its first seconds", SETTLING);
      measure("next", window);
      measure("then", window);
      List<Long> pauses = pauses(safepoints).stream().skip(earlier).toList();
      System.out.printf(
          "%d safepoints, the longest %.2f ms; %d findings%n",
          pauses.size(),
          pauses.stream().reduce(0L, Math::max) / 1e6,
          dog.active().size());
      timeDeadlock(dog);
    } finally {
      loop.shutdown();
    }
  }

  private static void measure(String phase, Duration window) throws InterruptedException {
    long process = processNanos();
    long own = ownNanos();
    Thread.sleep(window.toMillis());
    System.out.printf(
        "%-18s whole process %.2f %% of a core, Interlock's threads %.2f %%%n",
        phase,
        100.0 * (processNanos() - process) / window.toNanos(),
        100.0 * (ownNanos() - own) / window.toNanos());
  }

  private static long processNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static long ownNanos() {
    Thread[] all = new Thread[Thread.activeCount() + 16];
    return Arrays.stream(all, 0, Thread.enumerate(all))
        .filter(thread -> thread.getName().startsWith("interlock-"))
        .mapToLong(thread -> THREADS.getThreadCpuTime(thread.getId()))
        .sum();
  }

  private static List<Long> pauses(Path log) throws IOException {
    return Pattern.compile("Total: (\\d+) ns")
        .matcher(Files.readString(log))
        .results()
        .map(found -> Long.valueOf(found.group(1)))
        .toList();
  }

  private static void timeDeadlock(Watchdog dog) throws InterruptedException {
    List<ReentrantLock> locks = List.of(new ReentrantLock(), new ReentrantLock());
    CyclicBarrier both = new CyclicBarrier(2);
    long start = System.nanoTime();
    for (int i = 0; i < 2; i++) {
      int first = i;
      start(() -> {
        locks.get(first).lockInterruptibly();
        both.await();
        locks.get(1 - first).lockInterruptibly();
        return null;
      });
    }
    while (dog.active().isEmpty()) {
      Thread.sleep(5);
    }
    System.out.printf("a deadlock was reported after %.2f s%n", (System.nanoTime() - start) / 1e9);
  }

  private static void start(Callable<?> body) {
    Thread thread = new Thread(new FutureTask<>(body));
    thread.setDaemon(true);
    thread.start();
  }

  private static boolean sleep() throws InterruptedException {
    Thread.sleep(Long.MAX_VALUE);
    return true;
  }

  private static boolean await() throws InterruptedException {
    Object monitor = new Object();
    synchronized (monitor) {
      while (true) {
        monitor.wait();
      }
    }
  }

  private static boolean read() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      socket.receive(new DatagramPacket(new byte[1], 1));
      return true;
    }
  }
}
