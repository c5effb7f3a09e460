package dev.interlock.explore;

import static dev.interlock.explore.Explorations.EXACT;
import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static dev.interlock.explore.Explorations.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SearchTest {
  /** Runs so many tasks on each of the executors named by the letters, and returns their order. */
  private static String interleave(Run run, String letters, int tasks) {
    List<String> log = new ArrayList<>();
    letters
        .chars()
        .mapToObj(Character::toString)
        .forEach(name -> submit(run.executor(name), tasks, log, name));
    run.drain();
    return String.join("", log);
  }

  @Test
  void triesTheFewestPreemptionsFirst() {
    List<Integer> stretches = new ArrayList<>();

    Exploration result = EXACT.explore(run ->
        stretches.add(interleave(run, "abc", 3).replaceAll("(.)\\1+", "$1").length()));

    assertThat(result.schedules()).isEqualTo(1680);
    assertThat(stretches).isSorted().startsWith(3).endsWith(9);
  }

  @Test
  void saysThatALargeSpaceWasNotExhausted() {
    Exploration result =
        PATIENT.maxSchedules(2000).seed(7).explore(run -> interleave(run, "abcd", 10));

    assertThat(result.exhaustive()).isFalse();
    assertThat(result.toString())
        .startsWith(
            "2000 schedules passed: not exhaustive. The budget ran out. Every schedule with at most"
                + " 0 pre-emptions was run. 1000 were random (PCT, seed 7), and may repeat.");
  }

  @Test
  void stopsWhenTheTimeIsSpent() {
    assertThat(PATIENT
            .budget(Duration.ofMillis(50))
            .explore(run -> interleave(run, "abcd", 10))
            .exhaustive())
        .isFalse();
  }

  @Test
  void finishesASpaceThatIsNearlyExhaustedAtHalfTime() {
    assertThat(PATIENT.maxSchedules(8).explore(run -> interleave(run, "ab", 2)).exhaustive())
        .isTrue();
  }

  @Test
  void theSeedDecidesTheRandomSearch() {
    assertThat(orders(PATIENT.seed(1)))
        .isEqualTo(orders(PATIENT.seed(1)))
        .isNotEqualTo(orders(PATIENT.seed(2)));
  }

  @Test
  void shardsOfALargeSpaceRunNothingInCommon() {
    Set<String> seen = new HashSet<>();
    for (int index = 1; index <= 5; index++) {
      List<String> share = orders(PATIENT.shard(index, 5));
      assertThat(Collections.disjoint(seen, share)).isTrue();
      seen.addAll(share);
    }
  }

  private static List<String> orders(Explorer explorer) {
    List<String> orders = new ArrayList<>();
    explorer
        .allowOutsideThreads()
        .maxSchedules(200)
        .explore(run -> orders.add(interleave(run, "abc", 10)));
    return orders;
  }

  @Test
  void findsADeepFaultAtRandomAndShrinksIt() {
    ScheduleFailure failure = failureOf(PATIENT.maxSchedules(4000), run -> {
      String order = interleave(run, "abcde", 12).replaceAll("[cde]", "");
      assertFalse(order.matches("a+b+a+b+a+.*"));
    });

    assertThat(failure).hasMessageContaining("shrunk, with 3 pre-emptions:");
    assertThat(failure.getMessage().lines()).hasSizeLessThan(14);
  }

  @Test
  void aTaskThatPollsForAnotherIsNoFailure() {
    Exploration result = PATIENT.maxSteps(500).explore(run -> {
      AtomicBoolean done = new AtomicBoolean();
      poll(run.executor("poller"), done);
      run.executor("worker").execute(() -> done.set(true));
      run.drain();
    });

    assertThat(result.exhaustive()).isFalse();
    assertThat(result.toString()).contains("taking turns");
  }

  @Test
  void aTaskThatPollsForATimerIsNoFailure() {
    Exploration result = PATIENT.maxSteps(1000).explore(run -> {
      AtomicBoolean done = new AtomicBoolean();
      poll(run.executor("poller"), done);
      run.thread("sleeper", () -> {
        run.sleep(Duration.ofSeconds(1));
        done.set(true);
      });
      run.drain();
    });

    assertThat(result.exhaustive()).isFalse();
  }

  private static void poll(Executor executor, AtomicBoolean done) {
    executor.execute(() -> {
      if (!done.get()) {
        poll(executor, done);
      }
    });
  }

  @Test
  void refusesOptionsThatMakeNoSense() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PATIENT.shard(0, 2))
        .withMessageContaining("from 1");
    assertThatIllegalArgumentException().isThrownBy(() -> PATIENT.shard(3, 2));
    assertThatIllegalArgumentException().isThrownBy(() -> PATIENT.budget(Duration.ZERO));
    assertThatIllegalArgumentException().isThrownBy(() -> PATIENT.lag(Duration.ofSeconds(-1)));
    assertThatIllegalArgumentException().isThrownBy(() -> PATIENT.faults(-1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PATIENT.failpoint("a::b::before_c", "explode"));
  }
}
