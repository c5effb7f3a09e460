package dev.interlock.agent.internal.track;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RecorderTest {
  private final Object outer = new Object();
  private final Object inner = new int[0];

  @AfterEach
  void emptyTheQueue() {
    Occurrences.drain();
  }

  @Test
  void aRequestBetweenEndlessHandOffsIsSoonSampled() {
    repeatBetweenHandOffs(100, 40_000);

    assertThat(Occurrences.drain()).hasSizeBetween(1000, 1100);
  }

  @Test
  void aFloodOfKnownRequestsLeavesRoomForANewOne() {
    for (int site = 200; site < 300; site++) {
      repeatBetweenHandOffs(site, 1000);
    }
    nest(300);

    assertThat(Occurrences.drain())
        .hasSizeLessThan(Occurrences.CAPACITY)
        .last()
        .matches(last -> Access.site(last.dependency.wantedAccess()) == 300);
  }

  @Test
  void aTickGivesAWorkingThreadYoungArrays() {
    nest(1);
    Object[] before = Threads.current().locks;

    Tracking.tick();
    nest(1);

    assertThat(Threads.current().locks).isNotSameAs(before);
  }

  private void repeatBetweenHandOffs(int site, int times) {
    for (int i = 0; i < times; i++) {
      nest(site);
      HappensBefore.advance(Threads.current());
    }
  }

  private void nest(int site) {
    synchronized (outer) {
      Tracking.enter(outer, Access.of(Access.MONITOR, site, 0));
      Tracking.touch(inner, Access.of(Access.MONITOR, site, 0));
      Tracking.exit();
    }
  }
}
