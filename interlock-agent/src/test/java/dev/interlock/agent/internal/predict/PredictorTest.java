package dev.interlock.agent.internal.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.longs;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.Dependency;
import dev.interlock.agent.internal.track.LockNode;
import dev.interlock.agent.internal.track.Occurrence;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.finding.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PredictorTest {
  private static final int LOCKS = 5;
  private static final int THREADS = 4;

  private final Sites sites = new Sites();
  private final int site = sites.number(new StackTraceElement("a.B", "c", "B.java", 1), false);
  private final List<Object> objects = new ArrayList<>();

  /** A thread asks for the last of its locks while it holds the others. */
  private record Request(int thread, List<Integer> locks) {
    List<Integer> held() {
      return locks.subList(0, locks.size() - 1);
    }

    int wanted() {
      return locks.get(locks.size() - 1);
    }
  }

  @Test
  void predictsExactlyWhenSomeRequestsCanAllBeStuck() {
    List<LockNode> nodes = nodes(LOCKS);
    int[] deadlocking = {0};
    qt().withFixedSeed(1).withExamples(2000).forAll(longs().all()).checkAssert(seed -> {
      List<Request> requests = randomRequests(new Random(seed));
      List<Finding> found = new ArrayList<>();
      Predictor predictor = new Predictor(sites, 100, found::add);
      requests.forEach(request -> predictor.add(List.of(occurrence(request, nodes))));

      assertThat(found.isEmpty()).as("%s", requests).isNotEqualTo(canDeadlock(requests));
      deadlocking[0] += found.size() > 0 ? 1 : 0;
    });
    assertThat(deadlocking[0]).isBetween(200, 1800);
  }

  @Test
  void findsARingOfTwoHundredThreads() {
    List<LockNode> nodes = nodes(200);
    List<Finding> found = new ArrayList<>();

    new Predictor(sites, 1000, found::add)
        .add(IntStream.range(0, 200)
            .mapToObj(i -> occurrence(new Request(i, List.of(i, (i + 1) % 200)), nodes))
            .toList());

    assertThat(found)
        .singleElement()
        .satisfies(ring -> assertThat(ring.threads()).hasSize(200));
  }

  @Test
  void keepsNoMoreThanItsCapacityAndNothingOfLocksThatAreGone() {
    List<LockNode> nodes = nodes(1000);
    Predictor predictor = new Predictor(sites, 100, finding -> {});
    predictor.add(IntStream.range(1, 1000)
        .mapToObj(i -> occurrence(new Request(0, List.of(0, i)), nodes))
        .toList());

    predictor.prune(dropped -> {});
    assertThat(predictor.size()).isBetween(50, 100);

    nodes.get(0).clear();
    predictor.prune(dropped -> {});
    assertThat(predictor.size()).isZero();
  }

  private static List<Request> randomRequests(Random random) {
    List<Request> requests = new ArrayList<>();
    for (int i = 2 + random.nextInt(6); i > 0; i--) {
      List<Integer> locks = new ArrayList<>(IntStream.range(0, LOCKS).boxed().toList());
      Collections.shuffle(locks, random);
      requests.add(new Request(random.nextInt(THREADS), locks.subList(0, 2 + random.nextInt(2))));
    }
    return requests;
  }

  /**
   * The model: some set of requests can be pending at once, and each wants what one of them holds.
   */
  private static boolean canDeadlock(List<Request> requests) {
    return IntStream.range(1, 1 << requests.size()).anyMatch(bits -> {
      List<Request> pending = IntStream.range(0, requests.size())
          .filter(i -> (bits & (1 << i)) != 0)
          .mapToObj(requests::get)
          .toList();
      List<Integer> held =
          pending.stream().flatMap(request -> request.held().stream()).toList();
      return pending.stream().map(Request::thread).distinct().count() == pending.size()
          && held.stream().distinct().count() == held.size()
          && pending.stream().allMatch(request -> held.contains(request.wanted()));
    });
  }

  private List<LockNode> nodes(int count) {
    IntStream.range(0, count).forEach(i -> objects.add(new Object()));
    return objects.stream().map(lock -> new LockNode(lock, Access.MONITOR)).toList();
  }

  private Occurrence occurrence(Request request, List<LockNode> nodes) {
    Dependency dependency = new Dependency(
        request.thread,
        request.locks.stream().map(nodes::get).toArray(LockNode[]::new),
        request.locks.stream()
            .mapToLong(lock -> Access.of(Access.MONITOR, site, 0))
            .toArray());
    return new Occurrence(dependency, request.thread, 1, new long[0]);
  }
}
