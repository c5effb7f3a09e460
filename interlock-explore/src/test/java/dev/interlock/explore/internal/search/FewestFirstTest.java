package dev.interlock.explore.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.longs;

import dev.interlock.explore.RandomProgram;
import dev.interlock.explore.internal.run.Rules;
import dev.interlock.explore.internal.run.Runner;
import dev.interlock.explore.internal.run.Shard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class FewestFirstTest {
  private static final Rules RULES =
      new Rules(1000, TimeUnit.MINUTES.toNanos(2), 0, 0, Map.of(), false);

  @Test
  void countsEachOrderOnceAndByCostWhenItsQueueOverflows() {
    qt().withFixedSeed(6)
        .withExamples(100)
        .withShrinkCycles(0)
        .forAll(longs().all(), integers().between(0, 6))
        .checkAssert((seed, limit) -> {
          RandomProgram program = new RandomProgram(seed);
          FewestFirst search = new FewestFirst(limit);
          AtomicReference<List<Integer>> last = new AtomicReference<>();
          List<List<Integer>> counted = new ArrayList<>();
          List<Integer> costs = new ArrayList<>();

          try (Runner runner = new Runner(run -> last.set(program.run(run)), RULES)) {
            runner.runWhile(search, Shard.WHOLE, trace -> {
              if (search.counts()) {
                counted.add(last.get());
                costs.add(trace.preemptions());
              }
              return search.advance();
            });
          }

          assertThat(new HashSet<>(counted).equals(program.orders())).isTrue();
          assertThat(counted).doesNotHaveDuplicates();
          assertThat(costs).isSorted();
        });
  }
}
