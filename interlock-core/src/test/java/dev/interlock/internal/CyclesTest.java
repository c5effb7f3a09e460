package dev.interlock.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.lists;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CyclesTest {
  private static final int NODES = 7;
  private static final int FAR = 1000;
  private static final List<Integer> ALL = IntStream.range(0, NODES).boxed().toList();

  @Test
  void bothSearchesAgreeWithAllPairsShortestPaths() {
    qt().withFixedSeed(3)
        .forAll(lists().of(integers().between(0, NODES * NODES - 1)).ofSizeBetween(0, 16))
        .checkAssert(CyclesTest::compare);
  }

  private static void compare(List<Integer> edges) {
    Function<Integer, List<Integer>> successors =
        from -> ALL.stream().filter(to -> edges.contains(from * NODES + to)).toList();
    int[][] distance = distances(edges);
    for (int node : ALL) {
      List<Integer> cycle = Cycles.through(node, successors);
      assertThat(cycle).hasSize(distance[node][node] % FAR);
      for (int i = 0; i < cycle.size(); i++) {
        assertThat(successors.apply(cycle.get(i)))
            .contains(i + 1 < cycle.size() ? cycle.get(i + 1) : node);
      }
    }
    List<Set<Integer>> expected = ALL.stream()
        .map(node -> Set.copyOf(ALL.stream()
            .filter(other -> distance[node][other] + distance[other][node] < FAR)
            .toList()))
        .filter(component -> !component.isEmpty())
        .distinct()
        .toList();
    assertThat(Cycles.components(ALL, successors).stream().map(Set::copyOf))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static int[][] distances(List<Integer> edges) {
    int[][] distance = new int[NODES][NODES];
    Arrays.stream(distance).forEach(row -> Arrays.fill(row, FAR));
    edges.forEach(edge -> distance[edge / NODES][edge % NODES] = 1);
    for (int via : ALL) {
      for (int from : ALL) {
        for (int to : ALL) {
          distance[from][to] =
              Math.min(distance[from][to], distance[from][via] + distance[via][to]);
        }
      }
    }
    return distance;
  }

  @Test
  void aVeryLongRingNeedsNoStack() {
    int size = 100_000;
    Function<Integer, List<Integer>> next = node -> List.of((node + 1) % size);
    assertThat(Cycles.through(0, next)).hasSize(size);
    assertThat(Cycles.components(List.of(0), next).get(0)).hasSize(size);
  }
}
