package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Findings;
import dev.interlock.internal.lock.Internals;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.testing.Child;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;

/** Very many threads, nested names and a stopped process. {@code -Dtrial.full} sets full sizes. */
class CrowdTest {
  private static final boolean FULL = System.getProperty("trial.full") != null;

  /** Threads that each use a lock and then stay alive. */
  static final class Lingerers {
    public static void main(String[] args) throws Exception {
      int count = Integer.parseInt(args[1]);
      ThreadFactory threads = args[0].equals("virtual") ? virtualThreads() : Thread::new;
      Mutex<int[]> mutex = Mutex.of("crowd", new int[1]);
      CountDownLatch used = new CountDownLatch(count);
      Semaphore end = new Semaphore(0);
      for (int i = 0; i < count; i++) {
        Thread thread = threads.newThread(() -> {
          mutex.run(value -> value[0]++);
          used.countDown();
          end.acquireUninterruptibly();
        });
        thread.setDaemon(true);
        thread.start();
      }
      used.await();
      System.out.println("records " + Internals.holders() + ", holds " + holds() + ".");
      // The next thread may be beyond the cap, and is checked all the same.
      Thread late = threads.newThread(() -> mutex.run(outer -> mutex.run(inner -> {})));
      late.start();
      late.join();
      end.release(count);
      until(() -> Internals.holders() < 2048);
    }

    private static ThreadFactory virtualThreads() throws ReflectiveOperationException {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      return (ThreadFactory)
          Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }
  }

  @Test
  void platformThreadsAreForgottenOnceTheyEnd() throws Exception {
    int count = FULL ? 10_000 : 2100;
    assertThat(Child.java(Lingerers.class, "-Xmx32m")
            .arguments("platform", "" + count)
            .output())
        .contains("records " + count + ", holds " + count + ".", "DeadlockException")
        .doesNotContain("live threads");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void liveThreadsBeyondTheCapCostOneWarningAndNoMemory() throws Exception {
    int count = FULL ? 1_000_000 : 50_000;
    Child child = Child.java(Lingerers.class, "-Xmx2g", "-XX:+UseSerialGC");
    assertThat(child.arguments("virtual", "" + count).output())
        .containsOnlyOnce("more than 16384 live threads")
        .containsPattern("records 16[34]\\d\\d, holds " + count + "\\.")
        .contains("DeadlockException");
  }

  /** Nests each of some names under each of others. */
  static final class Pairs {
    public static void main(String[] args) {
      int side = Integer.parseInt(args[0]);
      List<Mutex<Integer>> locks =
          IntStream.range(0, 2 * side).mapToObj(i -> Mutex.of("name" + i, i)).toList();
      for (Mutex<Integer> outer : locks.subList(0, side)) {
        outer.run(held -> locks.subList(side, 2 * side).forEach(inner -> inner.run(value -> {})));
      }
      System.out.println("edges " + LockInspector.orderEdges().size() + ".");
      LockProcessTest.Inverts.main(args);
    }
  }

  @Test
  void pairsBeyondTheCapCostOneWarningAndLeaveDeclaredOrdersChecked() throws Exception {
    assertThat(
            Child.java(Pairs.class, "-Xmx64m").arguments(FULL ? "1000" : "190").output())
        .containsOnlyOnce("more than 32768 pairs of nested lock names")
        .contains("edges 32768.", "against the order");
  }

  /** Is stopped and continued by a shell, while threads contend in every form. */
  static final class Stopped {
    private static volatile boolean over;

    public static void main(String[] args) throws Exception {
      Forms forms = new Forms();
      List<LockFixture.Job> jobs = new ArrayList<>(forms.all(() -> {}).values());
      CountDownLatch busy = new CountDownLatch(3);
      List<LockFixture.Actor<Object>> actors = IntStream.range(0, 3)
          .mapToObj(id -> LockFixture.start("user", () -> {
            for (int i = id; !over; i++) {
              jobs.get(i % jobs.size()).run();
              if (i == 10_000) {
                busy.countDown();
              }
            }
          }))
          .toList();
      LockFixture.await(busy);
      String pause = "kill -STOP $0 && sleep $1; kill -CONT $0";
      Child.of("sh", "-c", pause, "" + ProcessHandle.current().pid(), args[0]).output();
      over = true;
      for (LockFixture.Actor<Object> actor : actors) {
        actor.join();
      }
      forms.requireFree("the pause");
      System.out.println("findings " + Findings.recent());
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aStoppedProcessFindsNothingWhenItGoesOn() throws Exception {
    assertThat(Child.java(Stopped.class).arguments(FULL ? "60" : "1").output())
        .contains("findings []");
  }

  private static long holds() {
    return LockInspector.series().stream()
        .map(LockSeries::holds)
        .mapToLong(holds -> holds.count())
        .sum();
  }
}
