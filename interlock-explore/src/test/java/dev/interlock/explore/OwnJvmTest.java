package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.submit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Child;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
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
  void aMillionSchedulesFitInASmallHeap() throws Exception {
    assertThat(outputOf(ManySchedules.class, "-Xmx48m")).contains("1000000 schedules passed");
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

  static final class ManySchedules {
    public static void main(String[] arguments) {
      System.out.println(PATIENT.maxSchedules(1_000_000).explore(run -> {
        List<String> log = new ArrayList<>();
        List.of("a", "b", "c", "d").forEach(name -> submit(run.executor(name), 4, log, name));
      }));
    }
  }
}
