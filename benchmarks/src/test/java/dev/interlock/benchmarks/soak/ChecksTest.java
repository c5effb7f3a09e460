package dev.interlock.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The soak's checks pass what is right, and fail what is wrong. */
class ChecksTest {
  private final Timestamps timestamps = new Timestamps();

  private void life(long... answers) {
    LongStream.of(answers).forEach(timestamps::add);
    timestamps.endLife(2);
  }

  @Test
  void aRestartMaySkipAndAKillMayCutAnswersOff() {
    life(2, 1, 3, 6);
    life(1001, 1002);
    assertThat(timestamps.inFlight()).isEqualTo(2);
    assertThat(timestamps.lost() + timestamps.repeated()).isZero();
  }

  @Test
  void aGapBeyondTheAnswersInFlightIsALoss() {
    life(1, 2, 6);
    assertThat(timestamps.lost()).isOne();
  }

  @Test
  void aRepeatIsSeenWithinALifeAndAcrossTwo() {
    life(1, 2, 2, 3);
    life(3, 4);
    assertThat(timestamps.repeated()).isEqualTo(2);
  }

  @Test
  void warmUpAndOneSpikeAreFlatButASteadyRiseIsNot() {
    assertThat(heapOf(1, 5, 9, 9, 9, 9, 9, 30, 9).isFlat()).isTrue();
    assertThat(heapOf(1, 2, 3, 4, 5, 6, 7, 8, 9).isFlat()).isFalse();
  }

  private static LiveHeap heapOf(long... mebibytes) {
    LiveHeap heap = new LiveHeap();
    LongStream.of(mebibytes).forEach(size -> heap.add(size << 20));
    return heap;
  }
}
