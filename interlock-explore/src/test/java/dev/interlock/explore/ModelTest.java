package dev.interlock.explore;

import static dev.interlock.explore.Explorations.EXACT;
import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.longs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.quicktheories.QuickTheory;

/** Compares the explorer with a brute-force model, on random programs. */
class ModelTest {
  private static QuickTheory theory(int examples) {
    return QuickTheory.qt().withFixedSeed(6).withExamples(examples).withShrinkCycles(0);
  }

  @Test
  void visitsExactlyTheOrdersOfTheModel() {
    theory(200).forAll(longs().all()).checkAssert(seed -> {
      RandomProgram program = new RandomProgram(seed);
      List<List<Integer>> visited = new ArrayList<>();

      Exploration result = EXACT.explore(run -> visited.add(program.run(run)));

      Set<List<Integer>> expected = program.orders();
      assertThat(new HashSet<>(visited).equals(expected)).isTrue();
      assertThat(result.schedules()).isEqualTo(expected.size());
      // A lone schedule is run twice, to see that it is deterministic.
      assertThat(visited).hasSize(Math.max(2, expected.size()));
      assertThat(result.exhaustive()).isTrue();
    });
  }

  @Test
  void shardsCoverEveryOrderOnce() {
    theory(60).forAll(longs().all(), integers().between(2, 7)).checkAssert((seed, count) -> {
      RandomProgram program = new RandomProgram(seed);
      Set<List<Integer>> visited = new HashSet<>();
      long counted = 0;

      for (int index = 1; index <= count; index++) {
        counted += PATIENT
            .shard(index, count)
            .explore(run -> visited.add(program.run(run)))
            .schedules();
      }

      assertThat(visited.equals(program.orders())).isTrue();
      assertThat(counted).isEqualTo(visited.size());
    });
  }

  @Test
  void findsAnyOneOrderAndItsTokenReplaysIt() {
    theory(100).forAll(longs().all(), integers().between(0, 9999)).checkAssert((seed, pick) -> {
      RandomProgram program = new RandomProgram(seed);
      List<List<Integer>> orders = new ArrayList<>(program.orders());
      orders.sort(Comparator.comparing(List::toString));
      List<Integer> bad = orders.get(pick % orders.size());
      Scenario scenario = run -> assertNotEquals(bad, program.run(run));

      String token = failureOf(scenario).token();

      assertThatThrownBy(() -> PATIENT.replay(token, scenario))
          .isInstanceOf(ScheduleFailure.class)
          .hasMessageContaining(bad.toString());
    });
  }
}
