package dev.interlock.point;

import static dev.interlock.point.Tasks.PATIENCE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GateTest {
  static final YieldPoint READ = YieldPoint.of("gates::sync::after_read");
  static final YieldPoint WRITE = YieldPoint.of("gates::sync::before_write");
  static final YieldPoint ACK = YieldPoint.of("gates::sync::before_ack");

  static CompletableFuture<Void> pass(YieldPoint point) {
    return point.pass(Runnable::run).toCompletableFuture();
  }

  @Test
  void releaseOneFreesTheOldestOrStoresOnePermit() {
    try (Gate gate = READ.arm()) {
      CompletableFuture<Void> first = pass(READ);
      CompletableFuture<Void> second = pass(READ);
      gate.releaseOne();
      assertThat(first).isCompleted();
      assertThat(second).isNotDone();

      gate.notifier().notifyOne();
      assertThat(second).isCompleted();
      gate.releaseOne();
      gate.releaseOne();
      assertThat(pass(READ)).isCompleted();
      assertThat(pass(READ)).isNotDone();
      assertThat(gate.arrivals()).isEqualTo(4);
      assertThat(gate.parked()).isOne();
    }
  }

  @Test
  void releaseAllStoresNothingAndOpenLastsForGood() {
    try (Gate gate = READ.arm()) {
      List<CompletableFuture<Void>> parked = List.of(pass(READ), pass(READ));
      gate.releaseAll();
      gate.releaseAll();
      assertThat(parked).allMatch(CompletableFuture::isDone);
      CompletableFuture<Void> later = pass(READ);
      assertThat(later).isNotDone();

      gate.open();
      assertThat(List.of(later, pass(READ), pass(READ))).allMatch(CompletableFuture::isDone);
      assertThat(gate.arrivals()).isEqualTo(5);
    }
  }

  @Test
  void closingReleasesEverythingAndDisarms() throws Exception {
    Gate gate = READ.arm();
    CompletableFuture<Void> blocked = Tasks.onNewThread(READ::block);
    List<CompletableFuture<Void>> loops = Stream.generate(
            () -> pass(READ).thenCompose(again -> pass(READ)))
        .limit(1000)
        .toList();
    gate.awaitArrival(1001, PATIENCE);
    assertThat(blocked).isNotDone();

    gate.close();
    gate.close();

    assertThat(loops).allMatch(CompletableFuture::isDone);
    blocked.get(20, SECONDS);
  }

  @Test
  void aCancelledTaskSwallowsNoRelease() {
    try (Gate gate = READ.arm()) {
      pass(READ).cancel(false);
      CompletableFuture<Void> second = pass(READ);
      gate.releaseOne();
      assertThat(second).isCompleted();
    }
  }

  @Test
  void armingTwiceIsRefusedAndHarmsNothing() {
    try (Gate gate = READ.arm()) {
      assertThatIllegalStateException().isThrownBy(() -> Gate.arm(READ.name()));
      assertThatIllegalStateException().isThrownBy(() -> READ.gate().onlyPass(2).arm());
      assertThat(pass(READ)).isNotDone();
    }
  }

  @Test
  void aPointCanBeArmedBeforeItIsDeclared() {
    try (Gate gate = Gate.arm("gates::late::before_load")) {
      assertThat(pass(YieldPoint.of("gates::late::before_load"))).isNotDone();
    }
  }

  @Test
  void aMistypedNameSuggestsTheNearestAndListsWhatWasReached() {
    assertThat(List.of(pass(ACK), pass(WRITE))).allMatch(CompletableFuture::isDone);
    Gate gate = Gate.at("gates::sync::after_raed").optional().arm();
    assertThat(pass(WRITE)).isDone();

    String[] hints = {
      "Did you mean \"gates::sync::after_read\"",
      "since it was armed: \"gates::sync::before_write\"."
    };
    assertThatThrownBy(() -> gate.awaitArrival(Duration.ZERO))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(hints);
    assertThatThrownBy(gate::close)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(hints);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Gate.arm("gates::sync::afer_read"))
        .withMessageContaining(hints[0]);
  }

  @Test
  void aGateOnAFailpointsNameSaysSo() {
    String name = Failpoint.of("gates::only::before_fault").name();
    assertThatThrownBy(Gate.arm(name)::close).hasMessageContaining("the name of a failpoint");
  }

  @Test
  void aTimeOutSaysHowManyCameAndWhatIsParkedWhere() {
    try (Gate read = READ.arm();
        Gate write = WRITE.gate().optional().arm()) {
      assertThat(List.of(pass(READ), pass(READ))).noneMatch(CompletableFuture::isDone);
      assertThatThrownBy(() -> read.awaitArrival(3, Duration.ofMillis(1)))
          .hasMessageContaining("within 1 ms, but there were 2");
      assertThatThrownBy(() -> write.awaitArrival(Duration.ZERO))
          .hasMessageContainingAll("2 tasks at gate \"gates::sync::after_read\"", "GateTest.pass(");
    }
  }

  @Test
  void awaitingAClosedGateFailsAtOnce() {
    Gate gate = READ.gate().optional().arm();
    gate.close();
    assertThatThrownBy(() -> gate.awaitArrival(Duration.ofSeconds(Long.MAX_VALUE)))
        .hasMessageContaining("before it was disarmed");
  }

  @Test
  void instancesAreToldApartByIdentity() {
    List<String> one = new ArrayList<>();
    List<String> equal = new ArrayList<>();
    try (Gate first = READ.gate().onlyInstance(one).arm();
        Gate second = READ.forInstance(equal).arm()) {
      assertThat(pass(READ)).isDone();
      assertThatThrownBy(() -> first.awaitArrival(Duration.ZERO))
          .hasMessageContaining("only by tasks that the gate is not for");
      CompletableFuture<Void> ofOne = pass(READ.forInstance(one));
      CompletableFuture<Void> ofEqual = pass(READ.forInstance(equal));
      second.releaseAll();
      assertThat(ofOne).isNotDone();
      assertThat(ofEqual).isDone();
    }
  }

  @Test
  void onlyTheNthPassIsCaught() {
    try (Gate second = READ.gate().onlyPass(2).arm();
        Gate fourth = READ.gate().onlyPass(4).arm()) {
      assertThat(Stream.generate(() -> pass(READ).isDone()).limit(5))
          .containsExactly(true, false, true, false, true);
      assertThat(second.arrivals()).isOne();
    }
  }

  @Test
  void onlyOneThreadIsCaught() throws Exception {
    try (Gate gate = READ.gate().onlyThread(Thread.currentThread()).arm()) {
      Tasks.onNewThread(READ::block).get(20, SECONDS);
      assertThat(pass(READ)).isNotDone();
    }
  }

  static Runnable compact() {
    assertThat(pass(READ)).isNotDone();
    return () -> assertThat(pass(READ)).isNotDone();
  }

  @Test
  void onlyOneCallerAndItsLambdasAreCaught() {
    try (Gate gate = READ.gate().onlyCaller(GateTest.class, "compact").arm()) {
      assertThat(pass(READ)).isDone();
      compact().run();
      assertThat(gate.arrivals()).isEqualTo(2);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> READ.gate().onlyCaller(GateTest.class, "compcat"))
        .withMessageContaining("[compact");
  }

  @Test
  void ordersChainWhicheverTaskComesFirst() {
    Tasks loop = new Tasks();
    List<YieldPoint> passed = new ArrayList<>();
    try (Gate first = READ.passesBefore(WRITE);
        Gate second = WRITE.passesBefore(ACK)) {
      for (YieldPoint point : List.of(ACK, WRITE, READ)) {
        loop.execute(() -> point.pass(loop, () -> passed.add(point)));
      }
      loop.drain();
    }
    assertThat(passed).containsExactly(READ, WRITE, ACK);
  }

  @Test
  void aParkedTaskHasNotPassedAndATaskWaitsForEveryOrder() {
    try (Gate afterRead = READ.passesBefore(ACK);
        Gate afterWrite = WRITE.passesBefore(ACK);
        Gate write = WRITE.arm()) {
      CompletableFuture<Void> ack = pass(ACK);
      READ.block();
      assertThat(List.of(pass(WRITE), ack)).noneMatch(CompletableFuture::isDone);
      write.releaseOne();
      assertThat(ack).isDone();
    }
  }

  @Test
  void anOrderFailsUnlessBothPointsAreReached() {
    Gate order = READ.passesBefore(WRITE);
    CompletableFuture<Void> write = pass(WRITE);
    assertThatThrownBy(order::close).hasMessageContaining("\"gates::sync::after_read\" was never");
    assertThat(write).isDone();

    order = READ.passesBefore(WRITE);
    READ.block();
    assertThatThrownBy(order::close)
        .hasMessageStartingWith("The gate \"gates::sync::before_write\"");
    assertThatIllegalArgumentException().isThrownBy(() -> READ.passesBefore(READ));
  }
}
