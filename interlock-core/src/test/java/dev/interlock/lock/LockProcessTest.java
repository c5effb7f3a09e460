package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.internal.Log;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.testing.Child;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** What needs a JVM of its own: flags and caps. */
class LockProcessTest {
  static final class Inverts {
    public static void main(String[] args) {
      LockOrder order = LockOrder.of("a > b");
      LockFixture.nest(order.mutex("b", 0), order.mutex("a", 0));
    }
  }

  @Test
  void aBrokenOrderThrowsOnlyWithTheFlag() throws Exception {
    assertThat(Child.java(Inverts.class, "-Dinterlock.strict=true").run().output())
        .contains("LockOrderException");
    assertThat(Child.java(Inverts.class).output()).doesNotContain("LockOrderException");
  }

  @Test
  void aProgramThatEndsAtOnceStillLogsItsFinding() throws Exception {
    assertThat(Child.java(Inverts.class).output())
        .containsOnlyOnce("\"a\" is taken while \"b\" is held");
  }

  static final class NamesEachInstance {
    public static void main(String[] args) throws Exception {
      Mutex<Integer> outer = Mutex.of("outer", 0);
      for (int i = 0; i < 1_000_000; i++) {
        Mutex<Integer> inner = Mutex.of("account-" + i, i);
        outer.run(unused -> inner.run(value -> {}));
      }
      System.out.println("holds "
          + LockInspector.series().stream()
              .mapToLong(series -> series.holds().count())
              .sum());
      Inverts.main(args);
      Log.flush(60, TimeUnit.SECONDS);
    }
  }

  @Test
  void aMillionNamesCostOneWarningAndLeaveDeclaredOrdersChecked() throws Exception {
    assertThat(Child.java(NamesEachInstance.class, "-Xmx48m").output())
        .containsOnlyOnce("more than 4096 lock names")
        .contains("holds 2000000", "against the order");
  }

  static final class VirtualCrowd {
    public static void main(String[] args) throws Exception {
      Mutex<long[]> mutex = Mutex.of("crowd", new long[1]);
      ExecutorService threads = (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      // With one carrier, a pinned waiter would keep the next thread from ever running.
      try (Guard<long[]> held = mutex.lock()) {
        IntStream.range(0, 100).forEach(i -> threads.execute(() -> mutex.run(count -> count[0]++)));
        until(() -> LockInspector.threads().stream()
                .filter(thread -> thread.waiting() != null)
                .count()
            == 100);
      }
      for (int batch = 0; batch < 1000; batch++) {
        CountDownLatch done = new CountDownLatch(1000);
        IntStream.range(0, 1000)
            .forEach(i -> threads.execute(() -> {
              mutex.run(count -> count[0]++);
              done.countDown();
            }));
        LockFixture.await(done);
      }
      threads.shutdown();
      System.out.println(
          threads.awaitTermination(60, TimeUnit.SECONDS) + " " + mutex.with(count -> count[0]));
    }
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void aMillionVirtualThreadsAreNeitherPinnedNorRemembered() throws Exception {
    assertThat(
            Child.java(VirtualCrowd.class, "-Xmx32m", "-Djdk.virtualThreadScheduler.maxPoolSize=1")
                .output())
        .contains("true 1000100");
  }
}
