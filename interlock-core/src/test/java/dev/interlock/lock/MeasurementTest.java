package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.internal.lock.Histogram;
import dev.interlock.internal.lock.Internals;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.internal.lock.Mode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeasurementTest extends LockFixture {
  private static final long LONG_NANOS = Duration.ofMillis(30).toNanos();
  private static final int TEN_MILLIS_BUCKET = Histogram.BOUNDS.indexOf(0.01);

  private final String name = fresh("measured");
  private final Mutex<int[]> mutex = Mutex.of(name, new int[1]);

  @Test
  void countsAreExactAndNeverFallWhileThreadsComeAndGo() throws Exception {
    Map<String, Long> seen = new HashMap<>();
    for (int wave = 0; wave < 3; wave++) {
      List<Actor<Object>> actors = IntStream.range(0, 3)
          .mapToObj(id -> start("user", () -> {
            for (int i = 0; i < 100_000; i++) {
              quick();
              alsoQuick();
            }
          }))
          .toList();
      until(() -> {
        for (LockSeries series : series(name)) {
          assertThat(series.holds().count())
              .isGreaterThanOrEqualTo(seen.getOrDefault(series.site(), 0L));
          seen.put(series.site(), series.holds().count());
        }
        return actors.stream().allMatch(actor -> actor.result().isDone());
      });
    }
    assertThat(series(name).stream().mapToLong(series -> series.holds().count()).sum())
        .isEqualTo(1_800_000);
    assertThat(series(name).stream().mapToLong(series -> series.waits().count()).sum())
        .isEqualTo(1_800_000);
    assertThat(series(name))
        .extracting(LockSeries::site)
        .containsExactlyInAnyOrder(site("quick"), site("alsoQuick"));
  }

  @Test
  void countsSurviveTheirThreads() throws Exception {
    for (int i = 0; i < 600; i++) {
      Actor<Object> user = start("user", () -> IntStream.range(0, 1000).forEach(round -> quick()));
      user.thread().join(SECONDS * 1000);
    }
    assertThat(at("quick").holds().count()).isEqualTo(600_000);
    assertThat(Internals.holders()).isLessThan(500);
  }

  @Test
  void namesThatShareALeaseSlotKeepTheirOwnCounts() {
    int slots = Internals.leaseSlots();
    List<String> names =
        IntStream.range(0, slots + 2).mapToObj(i -> fresh("many")).toList();
    List<Mutex<Integer>> locks = names.stream().map(each -> Mutex.of(each, 0)).toList();
    for (int i = 0; i < 50_000; i++) {
      locks
          .get(0)
          .run(outer -> locks
              .get(slots)
              .run(inner -> locks.get(1).run(innermost -> locks.get(129).run(value -> {}))));
      locks.get(slots + 1).run(alone -> {});
    }
    for (int index : new int[] {0, 1, 129, slots, slots + 1}) {
      assertThat(series(names.get(index)).stream()
              .mapToLong(series -> series.holds().count())
              .sum())
          .isEqualTo(50_000);
    }
    assertThat(findings).isEmpty();
  }

  @Test
  void deeplyNestedLocksAreAllTracked() {
    List<Mutex<int[]>> locks =
        IntStream.range(0, 11).mapToObj(i -> mutex("deep")).toList();
    for (int i = 0; i < 50_000; i++) {
      assertThat(depthUnder(locks)).isEqualTo(11);
    }
    assertThat(LockInspector.heldLocks()).isEmpty();
  }

  private static int depthUnder(List<Mutex<int[]>> locks) {
    return locks.isEmpty()
        ? LockInspector.heldLocks().size()
        : locks.get(0).with(value -> depthUnder(locks.subList(1, locks.size())));
  }

  @Test
  void fewAcquisitionsAreEachPutDownToTheirOwnSiteAndMode() {
    String table = fresh("table");
    RwLock<Integer> lock = RwLock.of(table, 0);
    for (int i = 0; i < 30; i++) {
      quick();
      alsoQuick();
      alsoQuick();
      lock.runRead(value -> {});
    }
    lock.runWrite(value -> {});
    assertThat(at("quick").holds().count()).isEqualTo(30);
    assertThat(at("alsoQuick").waits().count()).isEqualTo(60);
    assertThat(series(table))
        .extracting(series -> Map.entry(series.mode(), series.holds().count()))
        .containsExactlyInAnyOrder(Map.entry(Mode.READ, 30L), Map.entry(Mode.WRITE, 1L));
  }

  @Test
  void aMethodOfTheJdkIsNoSite() {
    List<Lock> locks = List.of(mutex.asLock());
    locks.forEach(Lock::lock);
    locks.forEach(Lock::unlock);
    assertThat(series(name))
        .extracting(LockSeries::site)
        .containsExactly(site("aMethodOfTheJdkIsNoSite"));
  }

  @Test
  void aLongHoldAmongUntimedOnesIsCaughtAtItsOwnSite() {
    until(() -> {
      for (int i = 0; i < 10_000; i++) {
        quick();
      }
      return slowIfUntimed();
    });
    Histogram.Values holds = at("slowIfUntimed").holds();
    assertThat(holds.counts().subList(TEN_MILLIS_BUCKET + 1, holds.counts().size()))
        .contains(1L);
    assertThat(holds.sumNanos()).isGreaterThan(LONG_NANOS * 9 / 10);
  }

  @Test
  void aHoldThatOutlastsAPauseOfTheClockKeepsItsLength() {
    until(() -> {
      for (int i = 0; i < 10_000; i++) {
        quick();
      }
      return pauseTheClockIfUntimed();
    });
    assertThat(at("pauseTheClockIfUntimed").holds().maxNanos()).isGreaterThanOrEqualTo(LONG_NANOS);
  }

  @Test
  void aHoldThatBeginsJustAfterTheProcessStoodStillIsNotLong() {
    long pause = Duration.ofHours(1).toNanos();
    until(() -> {
      for (int i = 0; i < 10_000; i++) {
        quick();
      }
      Internals.stopClock();
      Internals.startClockBehind(pause);
      try (Guard<int[]> guard = accessor()) {
        boolean stale = Internals.holdsFromBefore(System.nanoTime() - pause / 2);
        Internals.awaitCoarseNanos(0);
        return stale;
      }
    });
    assertThat(series(name))
        .allSatisfy(series -> assertThat(series.holds().sumNanos()).isLessThan(pause / 2));
  }

  private boolean pauseTheClockIfUntimed() {
    try (Guard<int[]> guard = accessor()) {
      if (!Internals.holdsUntimed()) {
        return false;
      }
      Internals.stopClock();
      awaitTheEndOfTheClocksThread();
      spin(LONG_NANOS);
      Internals.startClock();
      return true;
    }
  }

  private boolean slowIfUntimed() {
    try (Guard<int[]> guard = accessor()) {
      if (!Internals.holdsUntimed()) {
        return false;
      }
      Internals.awaitCoarseNanos(2 * LONG_NANOS);
      return true;
    }
  }

  @Test
  void aTimedSumLiesBetweenWhatIsSeenInsideAndOutsideTheLock() {
    long inside = 0;
    long start = System.nanoTime();
    for (int i = 0; i < 3000; i++) {
      inside += mutex.with(value -> spin(5000));
    }
    long outside = System.nanoTime() - start;
    assertThat(
            series(name).stream().mapToLong(series -> series.holds().sumNanos()).sum())
        .isBetween(inside, outside);
  }

  @Test
  void aWaitIsPutDownToTheWaiterEvenIfItGivesUp() throws Exception {
    Actor<Object> waiter;
    try (Guard<int[]> guard = mutex.lock()) {
      waiter = start("waiter", this::quick).blocked();
      assertThat(call("timed", this::impatient).join()).isFalse();
    }
    waiter.join();
    assertThat(at("quick").waits().sumNanos()).isGreaterThanOrEqualTo(LONG_NANOS);
    assertThat(at("quick").waits().count()).isEqualTo(1);
    assertThat(at("impatient").waits().maxNanos()).isGreaterThanOrEqualTo(LONG_NANOS);
    assertThat(at("impatient").holds().count()).isZero();
  }

  @Test
  void theClocksThreadEndsWhenTheLocksGoIdle() {
    until(() -> {
      for (int i = 0; i < 10_000; i++) {
        quick();
      }
      return Internals.isClockRunning();
    });
    awaitTheEndOfTheClocksThread();
    assertThat(Internals.isClockRunning()).isFalse();
  }

  private static void awaitTheEndOfTheClocksThread() {
    until(() -> Thread.getAllStackTraces().keySet().stream()
        .noneMatch(thread -> thread.getName().equals("interlock-clock")));
  }

  private boolean impatient() throws InterruptedException {
    return mutex.tryLock(Duration.ofNanos(LONG_NANOS)).isPresent();
  }

  private Guard<int[]> accessor() {
    return mutex.lock();
  }

  private void quick() {
    try (Guard<int[]> guard = accessor()) {
      guard.get()[0]++;
    }
  }

  private void alsoQuick() {
    mutex.run(value -> value[0]++);
  }

  private static long spin(long nanos) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < nanos) {
      Thread.onSpinWait();
    }
    return System.nanoTime() - start;
  }

  private LockSeries at(String method) {
    return series(name).stream()
        .filter(series -> series.site().equals(site(method)))
        .findFirst()
        .orElseThrow();
  }

  private static String site(String method) {
    return MeasurementTest.class.getName() + "." + method;
  }
}
