package dev.interlock.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.lists;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Compares the order graph with a transitive closure. */
class OrderModelTest extends LockFixture {
  private static final int LOCKS = 6;
  private static final int RANKED = 4;
  private static final int[] RANKS = {0, 1, 1, 2};

  @Test
  void aNestingIsRefusedExactlyWhenItBreaksARankOrClosesACycle() {
    beStrict();
    qt().withFixedSeed(7)
        .withExamples(150)
        .withShrinkCycles(50)
        .forAll(lists().of(integers().between(0, LOCKS * LOCKS - 1)).ofSizeBetween(1, 25))
        .checkAssert(OrderModelTest::compare);
  }

  private static void compare(List<Integer> nestings) {
    LockOrder order = LockOrder.of(fresh("top") + " > l0 > l1 / l2 > l3");
    List<Mutex<Integer>> locks = IntStream.range(0, LOCKS)
        .mapToObj(i -> i < RANKED ? order.mutex("l" + i, i) : Mutex.of(fresh("free"), i))
        .toList();
    boolean[][] reaches = new boolean[LOCKS][LOCKS];
    IntStream.range(0, LOCKS).forEach(i -> reaches[i][i] = true);
    for (int nesting : nestings) {
      int outer = nesting / LOCKS;
      int inner = nesting % LOCKS;
      boolean wrong = reaches[inner][outer]
          || (outer < RANKED && inner < RANKED && RANKS[outer] > RANKS[inner]);
      assertThat(isRefused(locks.get(outer), locks.get(inner)))
          .as("%d under %d", inner, outer)
          .isEqualTo(wrong);
      for (int from = 0; from < LOCKS && !wrong; from++) {
        for (int to = 0; to < LOCKS; to++) {
          reaches[from][to] |= reaches[from][outer] && reaches[inner][to];
        }
      }
    }
  }

  private static boolean isRefused(Mutex<?> outer, Mutex<?> inner) {
    try {
      nest(outer, inner);
      return false;
    } catch (LockOrderException | DeadlockException refused) {
      return true;
    }
  }
}
