package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.finding.Kind;
import dev.interlock.internal.lock.LockInspector;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class MutexTest extends LockFixture {
  private final Mutex<int[]> mutex = mutex("m");

  @Test
  void everyFormExcludesEveryOther() throws Exception {
    int[] total = new int[1];
    Mutex<int[]> counter = Mutex.of(fresh("counter"), total);
    int rounds = 100_000;
    List<Job> forms = List.of(
        () -> counter.run(value -> value[0]++),
        () -> {
          try (Guard<int[]> guard = counter.lock()) {
            guard.get()[0]++;
          }
        },
        () -> {
          try (Guard<int[]> guard = counter.tryLock(Duration.ofSeconds(SECONDS)).orElseThrow()) {
            guard.get()[0]++;
          }
        },
        () -> {
          Lock view = counter.asLock();
          view.lockInterruptibly();
          try {
            total[0]++;
          } finally {
            view.unlock();
          }
        });
    List<Actor<Object>> actors = forms.stream()
        .map(form -> start("adder", () -> {
          for (int i = 0; i < rounds; i++) {
            form.run();
          }
        }))
        .toList();
    for (Actor<Object> actor : actors) {
      actor.join();
    }
    assertThat(total[0]).isEqualTo(4 * rounds);
    assertThat(findings).isEmpty();
  }

  @Test
  void anExceptionUnderTheLockLeavesItUsable() {
    assertThatIllegalStateException()
        .isThrownBy(() -> mutex.run(value -> {
          value[0] = 7;
          throw new IllegalStateException();
        }));
    assertThat(mutex.<Integer>with(value -> value[0])).isEqualTo(7);
  }

  @Test
  void aGuardReplacesTheValue() {
    Mutex<String> text = Mutex.of(fresh("text"), null);
    try (Guard<String> guard = text.lock()) {
      assertThat(guard.get()).isNull();
      guard.set("new");
    }
    assertThat(text.<String>with(value -> value)).isEqualTo("new");
  }

  @Test
  void aClosedGuardIsRefusedEvenWhileTheLockIsHeldAgain() {
    Guard<int[]> stale = mutex.lock();
    stale.close();
    try (Guard<int[]> current = mutex.lock()) {
      assertThatIllegalStateException().isThrownBy(stale::get).withMessageContaining("is closed");
      assertThatIllegalStateException().isThrownBy(stale::close);
      assertThat(LockInspector.heldLocks()).hasSize(1);
    }
  }

  @Test
  void aGuardIsRefusedOnAnotherThread() throws Exception {
    try (Guard<int[]> guard = mutex.lock()) {
      assertThat(call("thief", guard::get).failure()).isInstanceOf(IllegalStateException.class);
      assertThat(start("thief", guard::close).failure()).hasMessageContaining("belongs to thread");
      assertThat(start("thief", mutex.asLock()::unlock).failure())
          .isInstanceOf(IllegalMonitorStateException.class);
      assertThat(call("other", mutex::tryLock).join()).isEmpty();
    }
  }

  @Test
  void aTimedWaitGivesUp() throws Exception {
    try (Guard<int[]> guard = mutex.lock()) {
      assertThat(call("other", () -> mutex.tryLock(Duration.ofMillis(1))).join())
          .isEmpty();
      assertThat(call("other", () -> mutex.tryLock(Duration.ofSeconds(-1))).join())
          .isEmpty();
    }
    try (Guard<int[]> guard = mutex.tryLock(ChronoUnit.FOREVER.getDuration()).orElseThrow()) {
      assertThat(guard.get()).hasSize(1);
    }
  }

  @Test
  void anInterruptEndsOnlyAnInterruptibleWait() throws Exception {
    Actor<Boolean> stubborn;
    try (Guard<int[]> guard = mutex.lock()) {
      Actor<Guard<int[]>> polite = call("polite", mutex::lockInterruptibly).blocked();
      stubborn =
          call("stubborn", () -> mutex.with(value -> Thread.interrupted())).blocked();
      polite.thread().interrupt();
      stubborn.thread().interrupt();
      assertThat(polite.failure()).isInstanceOf(InterruptedException.class);
    }
    assertThat(stubborn.join()).isTrue();
  }

  @Test
  void reentryThrowsAndShowsBothSites() {
    try (Guard<int[]> guard = mutex.lock()) {
      assertThatThrownBy(this::helperThatLocks)
          .isInstanceOf(DeadlockException.class)
          .hasMessageContaining(
              "taken at dev.interlock.lock.MutexTest.reentryThrowsAndShowsBothSites")
          .hasMessageContaining("at dev.interlock.lock.MutexTest.helperThatLocks");
      assertThatThrownBy(mutex::tryLock).isInstanceOf(DeadlockException.class);
    }
    assertThat(kinds()).containsOnly(Kind.REENTRY);
    helperThatLocks();
  }

  private void helperThatLocks() {
    mutex.run(value -> value[0]++);
  }

  @Test
  void aReentrantLockIsFreeOnlyAfterItsLastRelease() throws Exception {
    Mutex<int[]> again = mutex("again", LockOption.REENTRANT);
    try (Guard<int[]> outer = again.lock()) {
      again.run(value -> again.run(same -> same[0]++));
      assertThat(call("other", again::tryLock).join()).isEmpty();
    }
    assertThat(call("other", () -> again.with(value -> value[0])).join()).isEqualTo(1);
    assertThat(findings).isEmpty();
  }

  @Test
  void locksMayBeReleasedInAnyOrder() {
    Mutex<int[]> second = mutex("second");
    Guard<int[]> outer = mutex.lock();
    try (Guard<int[]> inner = second.lock()) {
      outer.close();
      assertThat(LockInspector.heldLocks()).singleElement().asString().startsWith("second");
    }
    assertThat(LockInspector.heldLocks()).isEmpty();
  }

  @Test
  void aWaiterThatLosesARaceAfterALongWaitIsNotOvertakenAgain() throws Exception {
    // Without the rule the waiter may still win by luck, but hardly every time.
    for (int round = 1; round <= 20; round++) {
      Actor<Object> waiter;
      try (Guard<int[]> guard = mutex.lock()) {
        waiter = start("waiter", this::helperThatLocks).blocked();
        long since = System.nanoTime();
        until(() -> System.nanoTime() - since > Duration.ofMillis(10).toNanos());
        wakeInVain(waiter.thread());
      }
      try (Guard<int[]> newcomer = mutex.lock()) {
        assertThat(newcomer.get()[0]).isEqualTo(round);
      }
      waiter.join();
    }
  }

  /** Returns once a parked thread has woken, tried the lock and parked again. */
  private static void wakeInVain(Thread thread) {
    LongSupplier parks =
        () -> ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).getWaitedCount();
    long before = parks.getAsLong();
    until(() -> {
      LockSupport.unpark(thread);
      return parks.getAsLong() >= before + 2;
    });
  }

  @Test
  void theJvmSeesWhoOwnsALock() throws Exception {
    Actor<Object> waiter;
    try (Guard<int[]> guard = mutex.lock()) {
      waiter = start("waiter", this::helperThatLocks).blocked();
      until(() -> ManagementFactory.getThreadMXBean()
              .getThreadInfo(waiter.thread().getId())
              .getLockOwnerId()
          == Thread.currentThread().getId());
    }
    waiter.join();
  }

  @Test
  void aLockThatWasUsedCanBeCollected() {
    Mutex<List<String>> used = Mutex.of(fresh("garbage"), new ArrayList<>());
    for (int i = 0; i < 200_000; i++) {
      used.run(List::clear);
    }
    WeakReference<List<String>> value = used.with(WeakReference::new);
    used = null;
    until(() -> {
      System.gc();
      return value.refersTo(null);
    });
  }

  @Test
  void aBlankNameIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Mutex.of(" ", 1))
        .withMessageContaining("blank");
  }
}
