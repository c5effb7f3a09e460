package dev.interlock.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.finding.Findings;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockOrderTest extends LockFixture {
  private final LockOrder order = LockOrder.of(fresh("top") + " > a > b / c > d");
  private final Mutex<Integer> a = order.mutex("a", 0);
  private final Mutex<Integer> b = order.mutex("b", 0);
  private final Mutex<Integer> c = order.mutex("c", 0);
  private final Mutex<Integer> d = order.mutex("d", 0);

  @ParameterizedTest
  @CsvSource({
    "'', missing",
    "a >, missing",
    "a > > b, missing",
    "a / > b, missing",
    "a > b > a, twice",
    "a < b, not one name",
    "a b > c, not one name"
  })
  void aMalformedOrderIsRefused(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LockOrder.of(text))
        .withMessageContaining(cause);
  }

  @Test
  void spacingAndLineEndsDoNotMatter() {
    assertThat(LockOrder.of("\ta>b/c\r\n  > d\n")).hasToString("a > b / c > d");
  }

  @Test
  void anUnknownNameSuggestsTheNearest() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LockOrder.of("control > conn").mutex("con", 0))
        .withMessageContaining("Did you mean \"conn\"");
  }

  @Test
  void aStrictLockThrowsBeforeItBlocks() throws Exception {
    beStrict();
    nest(a, d);
    try (Guard<Integer> held = a.lock()) {
      assertThat(start("wrong", () -> nest(d, a)).failure())
          .isInstanceOf(LockOrderException.class)
          .hasMessageContaining("\"a\" is taken while \"d\" is held")
          .hasMessageContaining("taken at dev.interlock.lock.LockFixture.nest");
    }
    nest(a, d);
  }

  @Test
  void otherwiseEachPairOfSitesIsLoggedOnceAndCounted() throws Exception {
    long before = Findings.count(Kind.ORDER_VIOLATION);
    for (int i = 0; i < 3; i++) {
      nest(d, a);
    }
    assertThat(flushedLog()).hasSize(1);
    d.run(outer -> a.run(inner -> {}));
    assertThat(flushedLog()).hasSize(2);
    assertThat(Findings.count(Kind.ORDER_VIOLATION)).isEqualTo(before + 4);
  }

  @Test
  void hotLocksAreStillChecked() {
    for (int i = 0; i < 300_000; i++) {
      a.run(outer -> b.run(middle -> d.run(inner -> {})));
    }
    assertThat(findings).isEmpty();
    d.run(outer -> b.run(inner -> {}));
    a.run(outer -> assertThatThrownBy(a::lock).isInstanceOf(DeadlockException.class));
    assertThat(kinds()).containsExactly(Kind.ORDER_VIOLATION, Kind.REENTRY);
  }

  @Test
  void peersLearnTheirOrderFromFirstUse() {
    beStrict();
    nest(c, b);
    assertThatThrownBy(() -> nest(b, c)).isInstanceOf(LockOrderException.class);
    assertThatThrownBy(() -> nest(b, c)).isInstanceOf(LockOrderException.class);
    nest(c, b);
  }

  @Test
  void theOrderIsLearnedByNameAndNotByInstance() {
    String x = fresh("x");
    String y = fresh("y");
    nest(Mutex.of(x, 1), Mutex.of(y, 1));
    nest(Mutex.of(y, 2), Mutex.of(x, 2));
    assertThat(kinds()).containsExactly(Kind.ORDER_VIOLATION);
  }

  @Test
  void aLongCycleShowsEveryStep() {
    List<Mutex<int[]>> ring = IntStream.range(0, 6).mapToObj(i -> mutex("ring")).toList();
    for (int i = 0; i < ring.size(); i++) {
      assertThat(findings).isEmpty();
      nest(ring.get(i), ring.get((i + 1) % ring.size()));
    }
    assertThat(findings).singleElement().satisfies(finding -> {
      assertThat(finding.threads()).hasSize(6);
      assertThat(finding.locations()).extracting(Location::method).containsOnly("nest");
    });
  }

  @Test
  void aCycleMayRunThroughDeclaredAndUnrankedLocks() {
    Mutex<int[]> free = mutex("free");
    nest(a, d);
    nest(d, free);
    nest(free, a);
    assertThat(kinds()).containsExactly(Kind.ORDER_VIOLATION);
  }

  @Test
  void bothOrdersAtTheSameInstantAreCaught() throws Exception {
    beStrict();
    for (int round = 0; round < 200; round++) {
      Mutex<int[]> x = mutex("x");
      Mutex<int[]> y = mutex("y");
      CountDownLatch bothHold = new CountDownLatch(2);
      Actor<Object> forward = start("forward", () -> nestAfter(bothHold, x, y));
      Actor<Object> backward = start("backward", () -> nestAfter(bothHold, y, x));
      assertThat(
              Stream.of(forward.failure(), backward.failure()).filter(failure -> failure != null))
          .singleElement()
          .isInstanceOf(LockOrderException.class);
    }
  }

  private static void nestAfter(CountDownLatch bothHold, Mutex<?> outer, Mutex<?> inner)
      throws InterruptedException {
    try (Guard<?> held = outer.lock()) {
      meet(bothHold);
      inner.lock().close();
    }
  }

  @Test
  void onlyATryThatCannotWaitBreaksNoOrder() throws Exception {
    beStrict();
    try (Guard<Integer> held = d.lock()) {
      a.tryLock().orElseThrow().close();
      a.tryLock(Duration.ZERO).orElseThrow().close();
      assertThat(findings).isEmpty();
      assertThatThrownBy(() -> a.tryLock(Duration.ofMillis(1)))
          .isInstanceOf(LockOrderException.class);
    }
  }

  @Test
  void aTriedLockDoesNotHideTheOnesOutsideIt() {
    beStrict();
    try (Guard<Integer> outer = d.lock();
        Guard<Integer> tried = a.tryLock().orElseThrow()) {
      assertThatThrownBy(b::lock).isInstanceOf(LockOrderException.class);
    }
  }

  @Test
  void readersInACycleAreHarmlessUntilEachLockHasAWriter() {
    RwLock<int[]> x = rwLock("x");
    RwLock<int[]> y = rwLock("y");
    x.runRead(outer -> y.runRead(inner -> {}));
    y.runRead(outer -> x.runRead(inner -> {}));
    x.runWrite(value -> {});
    assertThat(findings).isEmpty();
    y.runWrite(value -> {});
    assertThat(kinds()).containsExactly(Kind.ORDER_VIOLATION);
  }

  @Test
  void twoLocksOfOneNameMustBeTakenTogether() throws Exception {
    beStrict();
    String name = fresh("account");
    Mutex<int[]> one = Mutex.of(name, new int[] {100});
    Mutex<int[]> other = Mutex.of(name, new int[] {100});
    Actor<Object> payments = start("payments", () -> transfer(one, other, 2000));
    transfer(other, one, 1990);
    transfer(one, one, 1);
    payments.join();
    assertThat(one.<Integer>with(balance -> balance[0])).isEqualTo(90);
    assertThat(findings).isEmpty();

    assertThatThrownBy(() -> nest(one, other))
        .isInstanceOf(LockOrderException.class)
        .hasMessageContaining("withBoth");
    assertThatIllegalArgumentException().isThrownBy(() -> transfer(one, mutex("ledger"), 1));
  }

  private static void transfer(Mutex<int[]> from, Mutex<int[]> to, int times) {
    for (int i = 0; i < times; i++) {
      Mutex.withBoth(from, to, (source, target) -> source[0]-- + target[0]++);
    }
  }
}
