package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.internal.lock.LockInspector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadlockTest extends LockFixture {
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 7})
  void aRingOfMutexesHasExactlyOneVictim(int size) throws Exception {
    for (int round = 0; round < 30; round++) {
      findings.clear();
      List<Lock> ring =
          IntStream.range(0, size).mapToObj(i -> mutex("ring").asLock()).toList();
      CountDownLatch allHold = new CountDownLatch(size);
      assertOneVictim(IntStream.range(0, size)
          .mapToObj(i ->
              start("ring-" + i, () -> take(ring.get(i), allHold, ring.get((i + 1) % size))))
          .toList());
      assertThat(deadlock().threads()).hasSize(size);
    }
  }

  @Test
  void aCycleThroughReadLocksIsLoggedWithEveryStack() throws Exception {
    var x = rwLock("x").asReadWriteLock();
    var y = rwLock("y").asReadWriteLock();
    CountDownLatch bothRead = new CountDownLatch(2);
    assertOneVictim(List.of(
        start("left", () -> take(x.readLock(), bothRead, y.writeLock())),
        start("right", () -> take(y.readLock(), bothRead, x.writeLock()))));
    assertThat(deadlock().threads())
        .allSatisfy(thread -> assertThat(thread.stack().get(0).method()).isEqualTo("take"));
    assertThat(flushedLog())
        .anySatisfy(message -> assertThat(message)
            .startsWith("DEADLOCK DETECTED")
            .contains("Thread \"left\"", "Thread \"right\""));
  }

  @Test
  void aDeadlockThatComesBackIsLoggedAgain() throws Exception {
    Lock x = mutex("x").asLock();
    Lock y = mutex("y").asLock();
    for (int round = 0; round < 2; round++) {
      CountDownLatch bothHold = new CountDownLatch(2);
      assertOneVictim(List.of(
          start("left", () -> take(x, bothHold, y)), start("right", () -> take(y, bothHold, x))));
    }
    assertThat(flushedLog())
        .filteredOn(message -> message.startsWith("DEADLOCK DETECTED"))
        .hasSize(2);
  }

  @Test
  void aReaderQueuedBehindAWriterIsPartOfTheCycle() throws Exception {
    RwLock<int[]> table = rwLock("table");
    Lock read = table.asReadWriteLock().readLock();
    Lock mutex = mutex("m").asLock();
    CountDownLatch go = new CountDownLatch(3);
    Actor<Object> early = start("early", () -> take(read, go, mutex));
    Actor<Object> late = start("late", () -> take(mutex, go, read));
    until(() -> go.getCount() == 1);
    Actor<Object> writer = start("writer", () -> table.runWrite(value -> {})).blocked();
    go.countDown();
    assertOneVictim(List.of(early, late, writer));
    assertThat(deadlock().threads())
        .extracting(Participant::name)
        .containsExactlyInAnyOrder("early", "late", "writer");
  }

  @Test
  void aCycleWithATimedWaitIsLeftToResolveItself() throws Exception {
    Mutex<int[]> x = mutex("x");
    Mutex<int[]> y = mutex("y");
    CountDownLatch bothHold = new CountDownLatch(2);
    Actor<Object> timed = start("timed", () -> {
      try (Guard<int[]> held = x.lock()) {
        meet(bothHold);
        y.tryLock(Duration.ofSeconds(SECONDS)).orElseThrow().close();
      }
    });
    Actor<Object> untimed = start("untimed", () -> take(y.asLock(), bothHold, x.asLock()));
    timed.blocked();
    untimed.blocked();
    timed.thread().interrupt();
    assertThat(timed.failure()).isInstanceOf(InterruptedException.class);
    untimed.join();
    assertThat(kinds()).doesNotContain(Kind.DEADLOCK);
  }

  @Test
  void heavyContentionInOneOrderRaisesNothing() throws Exception {
    List<RwLock<int[]>> locks =
        IntStream.range(0, 4).mapToObj(i -> rwLock("step")).toList();
    List<Actor<Object>> actors = IntStream.range(0, 8)
        .mapToObj(seed -> start("walker", () -> {
          SplittableRandom random = new SplittableRandom(seed);
          for (int i = 0; i < 5000; i++) {
            walk(locks, random);
          }
        }))
        .toList();
    for (Actor<Object> actor : actors) {
      actor.join();
    }
    assertThat(findings).isEmpty();
  }

  /** Takes some of the locks in order, hand over hand or nested. */
  private static void walk(List<RwLock<int[]>> locks, SplittableRandom random) {
    List<Guard<int[]>> held = new ArrayList<>();
    for (int i = random.nextInt(2); i < locks.size(); i += 1 + random.nextInt(2)) {
      held.add(random.nextBoolean() ? locks.get(i).read() : locks.get(i).write());
      if (held.size() > 1 && random.nextBoolean()) {
        held.remove(0).close();
      }
    }
    held.forEach(Guard::close);
  }

  @Test
  void threadsThatLockInAnyOrderNeverHang() throws Exception {
    List<RwLock<int[]>> locks =
        IntStream.range(0, 3).mapToObj(i -> rwLock("any")).toList();
    List<Actor<Object>> actors = IntStream.range(0, 4)
        .mapToObj(seed -> start("chaos", () -> {
          SplittableRandom random = new SplittableRandom(seed);
          for (int i = 0; i < 1500; i++) {
            int first = random.nextInt(3);
            RwLock<int[]> second = locks.get((first + 1 + random.nextInt(2)) % 3);
            try (Guard<int[]> outer = random.nextBoolean()
                    ? locks.get(first).read()
                    : locks.get(first).write();
                Guard<int[]> inner = random.nextBoolean() ? second.read() : second.write()) {
              assertThat(inner.get()).isNotSameAs(outer.get());
            } catch (DeadlockException victim) {
              assertThat(victim).hasMessageStartingWith("DEADLOCK DETECTED");
            }
          }
        }))
        .toList();
    for (Actor<Object> actor : actors) {
      actor.join();
    }
  }

  private static void take(Lock outer, CountDownLatch allHold, Lock inner)
      throws InterruptedException {
    outer.lock();
    try {
      meet(allHold);
      inner.lock();
      try {
        assertThat(LockInspector.heldLocks()).hasSize(2);
      } finally {
        inner.unlock();
      }
    } finally {
      outer.unlock();
    }
  }

  private static void assertOneVictim(List<Actor<Object>> actors) throws Exception {
    List<Throwable> failures = new ArrayList<>();
    for (Actor<Object> actor : actors) {
      failures.add(actor.failure());
    }
    assertThat(failures)
        .filteredOn(Objects::nonNull)
        .singleElement()
        .isInstanceOf(DeadlockException.class);
  }

  private Finding deadlock() {
    List<Finding> deadlocks =
        findings.stream().filter(finding -> finding.kind() == Kind.DEADLOCK).toList();
    assertThat(deadlocks).hasSize(1);
    return deadlocks.get(0);
  }
}
