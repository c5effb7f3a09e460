package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static dev.interlock.explore.Explorations.submit;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.interlock.testing.Await;
import dev.interlock.testing.Child;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** What depends on the JVM's own flags. */
class OwnJvmTest {
  @Test
  void withPointsOffItExploresTasksAndSaysWhatItLeftOut() throws Exception {
    assertThat(outputOf(TwoIncrements.class))
        .contains("2 schedules passed: exhaustive. Points are off", "no fault can be injected");
  }

  @Test
  void aPropertyPicksTheShard() throws Exception {
    assertThat(outputOf(TwoIncrements.class, "-Dinterlock.explore.shard=2/2"))
        .contains("1 schedule passed: exhaustive. This is shard 2 of 2.");
  }

  @Test
  void aLongSearchFitsInASmallHeap() throws Exception {
    assertThat(outputOf(ManySchedules.class, "-Xmx40m", "-XX:+UseSerialGC"))
        .contains("400000 schedules passed");
  }

  @Test
  void anExceptionThatNoCollectionCanJudgeIsInTheResult() throws Exception {
    assertThat(outputOf(Dropped.class, "-XX:+DisableExplicitGC"))
        .contains("no garbage collection could tell");
  }

  /** The blame is certain only while no other thread runs, which takes a JVM of its own. */
  @Test
  void aTimerOnAnIdleSchedulerEscapesUnlessAnotherThreadMayHaveSetIt() throws Exception {
    assertThat(outputOf(DistantTimers.class))
        .contains(
            "none: 1 schedule passed: exhaustive. Points",
            "the pool of \"timer\"",
            "the pool of \"scheduler\"",
            "The scheduler \"shared\" was given work meanwhile");
  }

  private static String outputOf(Class<?> main, String... flags) throws Exception {
    return Child.java(main, flags).run().output();
  }

  static final class TwoIncrements {
    public static void main(String[] arguments) {
      System.out.println(PATIENT.explore(run -> {
        Counter counter = new Counter();
        for (Executor loop : List.of(run.executor("a"), run.executor("b"))) {
          loop.execute(() -> counter.increment(loop));
        }
      }));
      PATIENT.faults(1).explore(run -> {});
    }
  }

  static final class Dropped {
    public static void main(String[] arguments) {
      System.out.println(PATIENT.explore(run -> {
        assertThat(CompletableFuture.runAsync(List.of().iterator()::next, run.executor("a")))
            .isNotDone();
      }));
    }
  }

  static final class DistantTimers {
    public static void main(String[] arguments) throws Exception {
      Timer timer = new Timer("timer", true);
      Timer shared = new Timer("shared", true);
      ScheduledThreadPoolExecutor scheduler =
          new ScheduledThreadPoolExecutor(1, task -> daemon(task, "scheduler"));
      scheduler.prestartAllCoreThreads();
      CountDownLatch asked = new CountDownLatch(1);
      Thread neighbour = daemon(
          () -> {
            assertDoesNotThrow(() -> asked.await());
            setTimer(shared);
          },
          "neighbour");
      neighbour.start();
      awaitWaiting(Set.of("timer", "shared", "scheduler", "neighbour"));

      System.out.println("none: " + PATIENT.explore(run -> {}));
      System.out.println(failureOf(run -> setTimer(timer)).getMessage());
      System.out.println(
          failureOf(run -> scheduler.schedule(() -> {}, 1, HOURS).isDone()).getMessage());
      scheduler.shutdownNow();
      System.out.println(PATIENT.explore(run -> {
        asked.countDown();
        neighbour.join(60_000);
      }));
    }

    private static Thread daemon(Runnable task, String name) {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    }

    private static void setTimer(Timer timer) {
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {}
          },
          HOURS.toMillis(1));
    }

    private static void awaitWaiting(Set<String> names) {
      Await.until(() -> Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> names.contains(thread.getName()))
          .allMatch(thread -> thread.getState() == Thread.State.WAITING));
    }
  }

  static final class ManySchedules {
    public static void main(String[] arguments) {
      System.out.println(PATIENT.maxSchedules(400_000).explore(run -> {
        List<String> log = new ArrayList<>();
        List.of("a", "b", "c", "d").forEach(name -> submit(run.executor(name), 4, log, name));
      }));
    }
  }
}
