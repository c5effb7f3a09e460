package dev.interlock.agent.internal.track;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AllowanceTest {
  private final Allowance allowance = new Allowance(1, 0);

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

  /** Returns how many requests are followed in one tick. */
  private int burst(int tick) {
    int followed = 0;
    for (; !allowance.isSpent(tick); followed++) {
      allowance.spendLookup(tick);
    }
    return followed;
  }
}
