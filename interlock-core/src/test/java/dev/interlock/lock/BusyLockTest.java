package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.finding.Kind;
import dev.interlock.internal.lock.Internals;
import dev.interlock.internal.lock.LockInspector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Locks that are taken so often that they are on the fast path still keep every rule. */
@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop"}) // The odd shapes are the subject.
class BusyLockTest extends LockFixture {
  private static final int NAMES = 10;

  private final List<String> names =
      IntStream.range(0, NAMES).mapToObj(i -> fresh("busy")).toList();
  private final List<Mutex<Integer>> mutexes =
      names.stream().map(name -> Mutex.of(name, 0, LockOption.REENTRANT)).toList();
  private final List<Lock> locks = mutexes.stream().map(Mutex::asLock).toList();

  @Test
  void holdsMatchAModelThroughNestingReentryAndReleasesInAnyOrder() {
    locks.forEach(BusyLockTest::makeBusy);
    Random random = new Random(1);
    List<Integer> held = new ArrayList<>();
    for (int step = 0; step < 200_000; step++) {
      int next = held.stream().mapToInt(i -> i + 1).max().orElse(0) + random.nextInt(2);
      int choice = random.nextInt(32);
      if (held.isEmpty() || (choice < 12 && next < NAMES)) {
        take(next, held);
      } else if (choice == 12) {
        take(held.get(random.nextInt(held.size())), held);
      } else if (choice == 13) {
        take(held.get(held.size() - 1), held);
      } else {
        Integer released = held.get(choice == 14 ? random.nextInt(held.size()) : held.size() - 1);
        held.remove(held.lastIndexOf(released));
        locks.get(released).unlock();
      }
      if (step % 50 == 0) {
        assertThat(LockInspector.heldLocks())
            .isEqualTo(held.stream().distinct().map(names::get).toList());
      }
    }
    held.forEach(index -> locks.get(index).unlock());
    assertThat(LockInspector.heldLocks()).isEmpty();
    locks.forEach(
        lock -> assertThatThrownBy(lock::unlock).isInstanceOf(IllegalMonitorStateException.class));
    assertThat(findings).isEmpty();
  }

  @Test
  void aLockThatIsSafeUnderSomeIsStillCheckedUnderAnother() {
    Lock outer = locks.get(0);
    Lock inner = locks.get(1);
    Lock innermost = locks.get(2);
    Mutex<int[]> later = mutex("later");
    innermost.lock();
    later.run(value -> {});
    innermost.unlock();
    makeBusy(outer);
    makeBusy(inner);
    makeBusy(innermost);
    for (int i = 0; i < 1000; i++) {
      nestAll(outer, inner, innermost);
    }
    assertThat(findings).isEmpty();

    nestAll(later.asLock(), inner, innermost);
    assertThat(kinds()).contains(Kind.ORDER_VIOLATION);
  }

  @Test
  void withBothLetsNoOtherNestingOfItsNameThrough() {
    Mutex<Integer> first = mutexes.get(0);
    Mutex<Integer> second = Mutex.of(names.get(0), 0);
    Lock outer = locks.get(0);
    Lock inner = second.asLock();
    makeBusy(outer);
    makeBusy(inner);
    for (int round = 1; round <= 10; round++) {
      until(() -> IntStream.range(0, 10_000)
          .anyMatch(i -> Mutex.withBoth(first, second, (a, b) -> Internals.holdsUntimed())));
      outer.lock();
      Internals.spill();
      nestAll(inner);
      outer.unlock();
      assertThat(kinds()).hasSize(round).containsOnly(Kind.ORDER_VIOLATION);
    }
  }

  @Test
  void awaitGivesBackEveryReentry() throws Exception {
    Lock lock = locks.get(0);
    makeBusy(lock);
    for (int i = 0; i < 3; i++) {
      lock.lock();
    }
    assertThat(lock.newCondition().await(0, TimeUnit.SECONDS)).isFalse();
    for (int i = 0; i < 3; i++) {
      assertThat(LockInspector.heldLocks()).containsExactly(names.get(0));
      lock.unlock();
    }
    assertThat(LockInspector.heldLocks()).isEmpty();
  }

  private void take(int index, List<Integer> held) {
    locks.get(index).lock();
    held.add(index);
  }

  private static void nestAll(Lock... outermostFirst) {
    for (Lock lock : outermostFirst) {
      lock.lock();
    }
    for (int i = outermostFirst.length - 1; i >= 0; i--) {
      outermostFirst[i].unlock();
    }
  }

  private static void makeBusy(Lock lock) {
    until(() -> IntStream.range(0, 50_000).anyMatch(i -> {
      lock.lock();
      boolean untimed = Internals.holdsUntimed();
      lock.unlock();
      return untimed;
    }));
  }
}
