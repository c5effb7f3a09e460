package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.finding.Kind;
import dev.interlock.internal.lock.LockInspector;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import org.junit.jupiter.api.Test;

@SuppressWarnings(
    "WaitNotInLoop") // These conditions have no spurious wake-ups, and that is tested too.
class ConditionTest extends LockFixture {
  private final Mutex<int[]> mutex = mutex("m");
  private final Condition changed = mutex.asLock().newCondition();

  @Test
  void aBoundedQueueLosesNothing() throws Exception {
    Mutex<Queue<Integer>> queue = Mutex.of(fresh("queue"), new ArrayDeque<>());
    Condition moved = queue.asLock().newCondition();
    Actor<Object> producer = start("producer", () -> {
      for (int i = 0; i < 2000; i++) {
        try (Guard<Queue<Integer>> guard = queue.lock()) {
          while (guard.get().size() == 4) {
            moved.await();
          }
          guard.get().add(i);
          moved.signalAll();
        }
      }
    });
    for (int i = 0; i < 2000; i++) {
      try (Guard<Queue<Integer>> guard = queue.lock()) {
        while (guard.get().isEmpty()) {
          assertThat(moved.await(SECONDS, TimeUnit.SECONDS)).isTrue();
        }
        assertThat(guard.get().remove()).isEqualTo(i);
        moved.signal();
      }
    }
    producer.join();
    assertThat(findings).isEmpty();
  }

  @Test
  void aTimeOutOrAnInterruptReturnsWithTheLock() throws Exception {
    try (Guard<int[]> guard = mutex.lock()) {
      assertThat(changed.awaitNanos(1000)).isNotPositive();
      assertThat(changed.awaitNanos(Long.MIN_VALUE)).isNotPositive();
      assertThat(LockInspector.heldLocks()).hasSize(1);
    }
    Actor<Object> sleeper = sleeper(() -> {
      assertThatThrownBy(changed::await).isInstanceOf(InterruptedException.class);
      assertThat(Thread.interrupted()).isFalse();
      assertThat(LockInspector.heldLocks()).hasSize(1);
    });
    sleeper.thread().interrupt();
    sleeper.join();
  }

  @Test
  void aSignalledThreadWaitsForTheLockUntilTheSignallerLetsGo() throws Exception {
    long held = TimeUnit.MILLISECONDS.toNanos(20);
    Actor<Object> sleeper = sleeper(changed::await);
    String name;
    try (Guard<int[]> guard = mutex.lock()) {
      name = LockInspector.heldLocks().get(0);
      changed.signal();
      long since = System.nanoTime();
      sleeper.blocked();
      until(() -> System.nanoTime() - since > held);
    }
    sleeper.join();
    assertThat(series(name)).anyMatch(series -> series.waits().maxNanos() >= held);
    assertThat(LockInspector.threads())
        .noneMatch(seen -> seen.id() == sleeper.thread().getId());
  }

  @Test
  void aSignalSkipsASleeperThatHasGivenUp() throws Exception {
    Actor<Object> quitter = sleeper(changed::await);
    Actor<Object> patient = sleeper(changed::awaitUninterruptibly);
    try (Guard<int[]> guard = mutex.lock()) {
      quitter.thread().interrupt();
      quitter.blocked();
      changed.signal();
    }
    patient.join();
    assertThat(quitter.failure()).isInstanceOf(InterruptedException.class);
  }

  @Test
  void aConditionNeedsItsLock() {
    assertThatThrownBy(changed::signal).isInstanceOf(IllegalMonitorStateException.class);
    assertThatThrownBy(changed::await).isInstanceOf(IllegalMonitorStateException.class);
    assertThatThrownBy(rwLock("rw").asReadWriteLock().readLock()::newCondition)
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void awaitGivesUpEveryReentryAndTakesThemBack() throws Exception {
    Mutex<int[]> again = mutex("again", LockOption.REENTRANT);
    Condition ready = again.asLock().newCondition();
    try (Guard<int[]> outer = again.lock()) {
      try (Guard<int[]> inner = again.lock()) {
        start("signaller", () -> again.run(value -> ready.signal()));
        assertThat(ready.await(SECONDS, TimeUnit.SECONDS)).isTrue();
      }
      assertThat(call("other", again::tryLock).join()).isEmpty();
    }
    assertThat(LockInspector.heldLocks()).isEmpty();
  }

  @Test
  void takingAnOuterLockBackUnderAnInnerOneBreaksTheOrder() {
    beStrict();
    try (Guard<int[]> outer = mutex.lock();
        Guard<int[]> inner = mutex("inner").lock()) {
      assertThatThrownBy(() -> changed.awaitNanos(1)).isInstanceOf(LockOrderException.class);
      assertThat(LockInspector.heldLocks()).hasSize(2);
    }
  }

  @Test
  void theVictimOfACycleIsNeverTheThreadInAwait() throws Exception {
    Mutex<int[]> inner = mutex("inner");
    Actor<Object> sleeper = sleeper(() -> {
      try (Guard<int[]> held = inner.lock()) {
        changed.await();
      }
    });
    try (Guard<int[]> guard = mutex.lock()) {
      changed.signal();
      assertThatThrownBy(inner::lock).isInstanceOf(DeadlockException.class);
    }
    sleeper.join();
    assertThat(kinds()).containsExactly(Kind.ORDER_VIOLATION, Kind.DEADLOCK);
  }

  @Test
  void aWriterTakesItsLockBackOnlyOnceTheReadersHaveLeft() throws Exception {
    RwLock<int[]> table = rwLock("table");
    Condition ready = table.asReadWriteLock().writeLock().newCondition();
    CountDownLatch writing = new CountDownLatch(1);
    Actor<Object> writer = start("writer", () -> {
      try (Guard<int[]> guard = table.write()) {
        writing.countDown();
        assertThatThrownBy(ready::await).isInstanceOf(InterruptedException.class);
        guard.get()[0]++;
      }
    });
    await(writing);
    try (Guard<int[]> guard = table.read()) {
      writer.thread().interrupt();
      writer.blocked();
      assertThat(guard.get()[0]).isZero();
    }
    writer.join();
  }

  /** Runs a job under the mutex, and returns once the job has let go of it. */
  private Actor<Object> sleeper(Job job) throws InterruptedException {
    CountDownLatch locked = new CountDownLatch(1);
    Actor<Object> sleeper = start("sleeper", () -> {
      try (Guard<int[]> guard = mutex.lock()) {
        locked.countDown();
        job.run();
      }
    });
    await(locked);
    mutex.lock().close();
    return sleeper;
  }
}
