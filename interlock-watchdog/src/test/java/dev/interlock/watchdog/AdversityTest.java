package dev.interlock.watchdog;

import static dev.interlock.testing.Await.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.interlock.finding.Finding;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.metrics.internal.Level;
import dev.interlock.metrics.internal.Readings;
import dev.interlock.testing.Child;
import java.io.BufferedReader;
import java.io.File;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The watchdog on a machine that fails it. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AdversityTest {
  /** For the long form, pass {@code -Dstop.seconds=60}. */
  private static final int STOP_SECONDS = Integer.getInteger("stop.seconds", 3);

  @TempDir
  Path directory;

  /** A limit on the size of files stops root too, and fails a write as a full disk does. */
  @Test
  void aFullOrReadOnlyDiskCostsOnlyTheBundle() throws Exception {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "ulimit -f 16 && exec \"$@\"", "sh"));
    command.addAll(
        Child.javaCommand(Capturing.class, "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1"));

    String output = Child.of(command)
        .arguments(directory.toString(), "/proc/interlock-bundles")
        .output();

    assertThat(output.lines())
        .satisfiesExactly(
            full -> assertThat(full)
                .startsWith("503 No bundle could be written")
                .contains("File too large"),
            readOnly -> assertThat(readOnly).startsWith("503 No bundle could be written in /proc"));
    assertThat(directory).isEmptyDirectory();
  }

  static final class Capturing {
    public static void main(String[] directories) throws Exception {
      BlockingQueue<String> log = new LinkedBlockingQueue<>();
      try (Registration recording = Log.redirect((level, message) -> log.add(message));
          Wedge wedge = Wedge.deadlock("worker")) {
        for (String bundles : directories) {
          try (Watchdog dog = Watchdog.builder()
              .port(0)
              .bundles(Path.of(bundles))
              .interval(Duration.ofMillis(20))
              .start()) {
            String line = "";
            while (!line.contains("bundle") || line.startsWith("DEADLOCK")) {
              line = log.take();
            }
            System.out.println(Http.get(dog.port(), "/v1/health").status() + " " + line);
          }
        }
      }
    }

    private Capturing() {}
  }

  @Test
  void aSuspensionIsNoStallBlockedLoopOrDeadHeartbeat() throws Exception {
    Process process = new ProcessBuilder(Child.javaCommand(Busy.class, "-XX:TieredStopAtLevel=1"))
        .redirectErrorStream(true)
        .start();
    try {
      BufferedReader output = process.inputReader(UTF_8);
      assertThat(output.readLine()).isEqualTo("ready");
      Child.of(
              "sh",
              "-c",
              "kill -STOP $0; sleep $1; kill -CONT $0",
              "" + process.pid(),
              "" + STOP_SECONDS)
          .output();
      process.getOutputStream().close();
      assertThat(output.lines()).containsExactly("found []");
    } finally {
      process.destroyForcibly();
    }
  }

  /**
   * Until its input ends, a loop is in a task that holds a wanted lock, and a heartbeat is silent.
   * Each would be a fault if the suspension counted.
   */
  static final class Busy {
    public static void main(String[] arguments) throws Exception {
      Duration limit = Duration.ofSeconds(2);
      List<Finding> found = new CopyOnWriteArrayList<>();
      ExecutorService loop = Executors.newFixedThreadPool(1);
      try (Watchdog dog = Watchdog.builder()
              .withoutServer()
              .withoutBundles()
              .interval(Duration.ofMillis(20))
              .stallAfter(limit)
              .longHoldAfter(limit)
              .blockedLoopAfter(limit)
              .eventLoop("io", loop)
              .listener(found::add)
              .start();
          Heartbeat heartbeat = dog.heartbeat("flusher", limit);
          Wedge wedge = Wedge.behind(Wedge::forever)) {
        Object unused = loop.submit(() -> new CountDownLatch(1).await(600, TimeUnit.SECONDS));
        awaitSilence(0.1);
        System.out.println("ready");
        System.in.transferTo(OutputStream.nullOutputStream());
        awaitSilence(silence() + 0.1);
      } finally {
        loop.shutdownNow();
      }
      System.out.println("found " + found);
    }

    /** The heartbeat's age moves only with a look. */
    private static void awaitSilence(double seconds) throws Exception {
      until(() -> silence() >= seconds);
    }

    private static double silence() {
      return Readings.take().level(Level.HEARTBEAT_AGE).getOrDefault("flusher", 0.0);
    }

    private Busy() {}
  }

  @Test
  void aPortInUseLeaksNoSocketHoweverOftenItIsTried() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Watchdog.Builder builder = Watchdog.builder().port(taken.getLocalPort());
      assertThatIOException().isThrownBy(builder::start);
      int before = openFiles();
      for (int tries = 0; tries < 30; tries++) {
        assertThatIOException().isThrownBy(builder::start);
      }
      assertThat(openFiles()).isLessThan(before + 15);
    }
  }

  private static int openFiles() {
    return new File("/proc/self/fd").list().length;
  }
}
