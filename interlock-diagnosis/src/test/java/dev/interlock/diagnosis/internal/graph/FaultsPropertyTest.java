package dev.interlock.diagnosis.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.longs;

import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FaultsPropertyTest {
  @Test
  void provenFaultsAccountForEveryThreadThatCanNeverFinishAndBlameNoOther() {
    qt().withFixedSeed(3).withExamples(3000).forAll(longs().all()).checkAssert(seed -> {
      Snapshot snapshot = randomSnapshot(new Random(seed));
      Set<String> blamed = new HashSet<>();
      Set<String> queued = new HashSet<>();
      for (Fault fault : Faults.in(snapshot)) {
        Finding finding = fault.finding().get();
        if (fault.kind().isProven()) {
          finding.threads().forEach(thread -> blamed.add(thread.name()));
          queued.addAll(finding.bystanders());
        }
      }
      Set<String> doomed = runToTheEnd(snapshot);
      assertThat(doomed).containsAll(blamed);
      queued.addAll(blamed);
      assertThat(queued).containsAll(doomed);
    });
  }

  private static Snapshot randomSnapshot(Random random) {
    List<Resource> resources = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      resources.add(new Resource(
          random.nextBoolean() ? ResourceType.LOCK : ResourceType.POOL, "r" + i, "r" + i));
    }
    SnapshotBuilder snapshot = new SnapshotBuilder();
    for (int id = 1 + random.nextInt(7); id > 0; id--) {
      ThreadBuilder thread = snapshot.thread(id, "t" + id).state(Thread.State.RUNNABLE);
      resources.stream()
          .filter(resource -> random.nextInt(4) == 0)
          .map(Hold::new)
          .forEach(thread::holds);
      if (random.nextInt(6) > 0) {
        thread.waits(new Wait(resources.get(random.nextInt(4)), random.nextInt(8) == 0));
      }
    }
    return snapshot.build();
  }

  /** The model: whoever can go on finishes, until nobody can. */
  private static Set<String> runToTheEnd(Snapshot snapshot) {
    List<ThreadState> left = new ArrayList<>(snapshot.threads());
    for (int round = 0; round < snapshot.threads().size(); round++) {
      left.removeAll(
          left.stream().filter(thread -> canGoOn(thread, snapshot, left)).toList());
    }
    return left.stream().map(ThreadState::name).collect(Collectors.toSet());
  }

  private static boolean canGoOn(ThreadState thread, Snapshot snapshot, List<ThreadState> left) {
    if (!thread.waitsUntimed()) {
      return true;
    }
    Resource wanted = thread.waiting().resource();
    List<ThreadState> holders = snapshot.threads().stream()
        .filter(other -> other.holds().contains(new Hold(wanted)))
        .toList();
    return holders.stream().noneMatch(left::contains)
        || (wanted.type() == ResourceType.POOL && !left.containsAll(holders));
  }
}
