package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.point.Failpoint;
import dev.interlock.point.FailpointException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FaultsTest {
  private static final String NAME = "disk::write::before_sync";
  private static final Failpoint SYNC = Failpoint.of(NAME);

  private static List<String> threeWrites(Run run) {
    List<String> log = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      run.executor(name)
          .execute(() -> log.add(name + SYNC.hit(reason -> ":" + reason).orElse("")));
    }
    run.drain();
    return log;
  }

  @Test
  void triesEveryOrderWithUpToSoManyFaults() {
    int[] placements = {1, 1 + 3, 1 + 3 + 3, 1 + 3 + 3 + 1};
    for (int faults = 0; faults < placements.length; faults++) {
      Set<List<String>> outcomes = new HashSet<>();
      Exploration result = PATIENT.faults(faults).explore(run -> outcomes.add(threeWrites(run)));

      assertThat(outcomes).hasSize(6 * placements[faults]);
      assertThat(result.schedules()).isEqualTo(outcomes.size());
    }
  }

  @Test
  void shardsShareTheFaultsToo() {
    long total = 0;
    for (int index = 1; index <= 9; index++) {
      total +=
          PATIENT.faults(2).shard(index, 9).explore(FaultsTest::threeWrites).schedules();
    }
    assertThat(total).isEqualTo(42);
  }

  @Test
  void aFailureShowsItsFaultsAndReplaysThem() {
    Scenario scenario = run -> assertTrue(
        threeWrites(run).stream().filter(line -> line.endsWith("full")).count() < 2);
    Explorer explorer =
        Explorer.create().failpoint("disk::write::before_sync", "return(full)").faults(2);

    assertTrue(explorer.faults(1).explore(scenario).exhaustive());
    ScheduleFailure failure = failureOf(explorer, scenario);
    assertThat(failure)
        .hasMessageContainingAll("and 2 faults:", "is made to return(full) at " + NAME);
    assertThrows(ScheduleFailure.class, () -> explorer.replay(failure.token(), scenario));
    assertThatThrownBy(() -> PATIENT.replay(failure.token(), scenario))
        .hasMessageContaining("no longer applies");
  }

  @Test
  void aSiteThatCannotReturnPanics() {
    assertThat(failureOf(PATIENT.faults(1), run -> run.executor("a").execute(SYNC::hit)))
        .hasCauseInstanceOf(FailpointException.class);
  }

  @Test
  void aFailpointThatIsNeverReachedFailsTheSearch() {
    assertThatThrownBy(() ->
            PATIENT.failpoint("disk::write::before_snyc", "panic").explore(FaultsTest::threeWrites))
        .hasMessageContainingAll("No schedule reached", NAME);
    assertThatThrownBy(() -> PATIENT.faults(1).explore(run -> {}))
        .hasMessageContaining("no fault was tried");
  }
}
