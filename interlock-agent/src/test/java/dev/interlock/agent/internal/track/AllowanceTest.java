package dev.interlock.agent.internal.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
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

  @Test
  void manyBusyPairsShareOneSample() {
    Allowance[] pairs = new Allowance[200];
    Arrays.setAll(pairs, pair -> new Allowance(pair, 0));
    int followed = 0;
    for (int tick = 0; tick < 4; tick++) {
      int now = tick;
      followed = Arrays.stream(pairs).mapToInt(pair -> burst(pair, now)).sum();
      Allowance.tick();
    }

    assertThat(followed).isBetween(pairs.length, 512);
  }

  private int burst(int tick) {
    return burst(allowance, tick);
  }

  /** Returns how many requests are followed in one tick. */
  private static int burst(Allowance allowance, int tick) {
    int followed = 0;
    for (; !allowance.isSpent(tick); followed++) {
      allowance.spendLookup(tick);
    }
    return followed;
  }
}
