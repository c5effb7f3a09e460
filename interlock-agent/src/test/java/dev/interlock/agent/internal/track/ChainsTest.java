package dev.interlock.agent.internal.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.longs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ChainsTest {
  /** An epoch, with the clock that includes it, and the epochs that truly came before or are it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Stamped(int slot, long[] clock, BitSet past) {}

  @Test
  void clocksAreExactUntilAChainIsSharedAndNeverLoseOrder() {
    int[] shared = {0};
    qt().withFixedSeed(1).withExamples(60).forAll(longs().all()).checkAssert(seed -> {
      Chains chains = new Chains();
      Random random = new Random(seed);
      List<Stamped> all = new ArrayList<>();
      for (int count = 50 + random.nextInt(400); all.size() < count; ) {
        Stamped next = stamp(chains, all, random);
        for (int i = 0; i < all.size(); i++) {
          int slot = all.get(i).slot;
          boolean covered = slot < next.clock.length && next.clock[slot] >= i + 1;
          if (covered != next.past.get(i)) {
            assertThat(covered && chains.anyShared()).isTrue();
          }
        }
        all.add(next);
      }
      shared[0] += chains.anyShared() ? 1 : 0;
    });

    assertThat(shared[0]).isBetween(5, 55);
  }

  private static Stamped stamp(Chains chains, List<Stamped> earlier, Random random) {
    long[] clock = Clocks.NOTHING;
    BitSet past = new BitSet();
    for (int i = earlier.isEmpty() ? 0 : random.nextInt(3); i > 0; i--) {
      Stamped before = earlier.get(random.nextInt(earlier.size()));
      clock = Clocks.join(clock, before.clock);
      past.or(before.past);
    }
    int epoch = earlier.size() + 1;
    int slot = chains.extend(clock, epoch, random.nextInt(20));
    clock = Arrays.copyOf(clock, Math.max(clock.length, slot + 1));
    clock[slot] = epoch;
    past.set(epoch - 1);
    return new Stamped(slot, clock, past);
  }
}
