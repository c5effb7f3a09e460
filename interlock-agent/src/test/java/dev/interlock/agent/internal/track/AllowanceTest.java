package dev.interlock.agent.internal.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class AllowanceTest {
  private final LookupBudget budget = new LookupBudget();
  private final Allowance allowance = new Allowance(1, budget, 0);

  @Test
  void whatABurstHasSpentComesBackAfterAQuietSpell() {
    int first = burst(0);

    assertThat(burst(8)).isEqualTo(first);
  }

  @Test
  void steadyTrafficStaysSampled() {
    int first = burst(0);

    for (int tick = 1; tick < 20; tick++) {
      assertThat(burst(tick)).isLessThan(first / 100);
    }
  }

  @Test
  void soDoBurstsThatKeepComing() {
    int first = burst(0);
    int last = 0;
    for (int tick = 8; tick < 80; tick += 8) {
      last = burst(tick);
    }

    assertThat(last).isLessThan(first / 10);
  }

  @Test
  void manyBusyPairsShareOneSample() {
    Allowance[] pairs = new Allowance[200];
    Arrays.setAll(pairs, pair -> new Allowance(pair, budget, 0));
    int followed = 0;
    for (int tick = 0; tick < 4; tick++) {
      int now = tick;
      followed = Arrays.stream(pairs).mapToInt(pair -> burst(pair, now)).sum();
      budget.tick();
    }

    assertThat(followed).isBetween(pairs.length, 512);
  }

  @Test
  void aPairOfSwappableLocksIsFollowedFarButLeavesOthersTheirShare() {
    Allowance swappable = new Allowance(2, budget, 0);
    swappable.swappable = true;

    assertThat(burst(swappable, 0)).isGreaterThan(1_000_000);
    assertThat(burst(0)).isGreaterThan(50_000);
  }

  @Test
  void hundredsOfBusyPairsAreSoonSampledAfterEachPause() {
    Allowance[] pairs = new Allowance[200];
    Arrays.setAll(pairs, pair -> new Allowance(pair, budget, 0));

    assertThat(Arrays.stream(pairs).mapToInt(pair -> burst(pair, 0)).sum()).isLessThan(2_500_000);
    assertThat(Arrays.stream(pairs).mapToInt(pair -> burst(pair, 8)).sum()).isLessThan(1_000_000);
    assertThat(burst(0)).as("a pair that is new").isGreaterThan(4000);
  }

  private int burst(int tick) {
    return burst(allowance, tick);
  }

  /** Returns how many requests are followed in one tick. */
  private static int burst(Allowance allowance, int tick) {
    int followed = 0;
    while (allowance.spendLookup(tick)) {
      followed++;
    }
    return followed;
  }
}
