package dev.interlock.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.interlock.explore.Run;
import dev.interlock.explore.ScheduleFailure;
import dev.interlock.lock.Mutex;
import dev.interlock.point.Failpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.condition.EnabledIf;
import org.opentest4j.TestAbortedException;

class ExploreTestTest {
  private static final Set<List<String>> ORDERS = ConcurrentHashMap.newKeySet();

  @ExploreTest
  void onlyOneGetsTheLastSeat(Run run) {
    Mutex<List<String>> seats = Mutex.of("seats", new ArrayList<>());
    for (String name : List.of("ann", "bob")) {
      run.thread(name, () -> seats.with(taken -> taken.isEmpty() && taken.add(name)));
    }
    run.drain();
    assertEquals(1, seats.with(List::copyOf).size());
  }

  @Test
  void exploresEachSampleEvenSideBySide() {
    Outcomes outcomes = Outcomes.of(Outcomes.PARALLEL, Samples.class);

    outcomes.assertPassed("passes", "replaysThePassingOrder");
    assertThat(ORDERS).hasSize(2);
    assertThat(outcomes.failure("failsInOneOrder"))
        .isInstanceOf(ScheduleFailure.class)
        .hasMessageContaining("v1,b,a,end");
    assertThat(outcomes.failure("replaysTheFailingOrder"))
        .hasMessageContaining("The replayed schedule");
    assertThat(outcomes.failure("meetsAFault")).hasMessageContaining("panic(disk full)");
    assertThat(outcomes.failure("takesNoRun")).hasMessageContaining("needs a parameter");
    assertThat(outcomes.failure("assumes")).isInstanceOf(TestAbortedException.class);
  }

  private static List<String> order(Run run) {
    List<String> order = new ArrayList<>();
    run.executor("a").execute(() -> order.add("a"));
    run.executor("b").execute(() -> order.add("b"));
    run.drain();
    return order;
  }

  @EnabledIf(Outcomes.SAMPLE)
  static class Samples {
    private static final Failpoint SYNC = Failpoint.of("explored::write::before_sync");

    @ExploreTest(budgetSeconds = 300)
    void passes(TestInfo info, Run run) {
      assertThat(info.getDisplayName()).startsWith("passes");
      ORDERS.add(order(run));
    }

    @ExploreTest(budgetSeconds = 300)
    void failsInOneOrder(Run run) {
      assertNotEquals(List.of("b", "a"), order(run));
    }

    @ExploreTest(replay = "v1,b,a,end")
    void replaysTheFailingOrder(Run run) {
      failsInOneOrder(run);
    }

    @ExploreTest(replay = "v1,a,b,end")
    void replaysThePassingOrder(Run run) {
      failsInOneOrder(run);
    }

    @ExploreTest(failpoints = "explored::write::before_sync=panic(disk full)")
    void meetsAFault(Run run) {
      run.executor("writer").execute(SYNC::hit);
    }

    @ExploreTest
    void takesNoRun() {}

    @ExploreTest
    void assumes(Run run) {
      assumeTrue(run.nanoTime() > 0);
    }
  }
}
