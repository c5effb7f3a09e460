package dev.interlock.watchdog.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.internal.track.Hang;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class NoveltyTest {
  private final Novelty novelty = new Novelty();

  @Test
  void aLoopOrHeartbeatBehindACapturedDeadlockIsNoNewHang() {
    Trouble deadlock = trouble("knot", Kind.DEADLOCK, 1, true);
    assertThat(at(0, deadlock)).isTrue();
    assertThat(at(1, deadlock, trouble("loop", Kind.BLOCKED_LOOP, 1, true))).isFalse();
    assertThat(at(2, deadlock, trouble("beat", Kind.STALL, 99, false))).isFalse();
    assertThat(at(3, deadlock, trouble("apart", Kind.STALL, 2, false))).isTrue();
  }

  @Test
  void aRecurringStallIsCapturedOnceAnHourUnlessItFailsHealth() {
    assertThat(at(0, trouble("a", Kind.STALL, 1, false))).isTrue();
    assertThat(at(1, trouble("a", Kind.STALL, 1, true))).isFalse();
    assertThat(at(2, trouble("b", Kind.STALL, 2, false))).isFalse();
    assertThat(at(3, trouble("b", Kind.STALL, 2, true))).isTrue();
    assertThat(at(60, trouble("c", Kind.STALL, 3, false))).isTrue();
  }

  @Test
  void aDelayIsCapturedOnlyOnceItFailsHealth() {
    assertThat(at(0, trouble("hold", Kind.LONG_HOLD, 1, false))).isFalse();
    assertThat(at(1, trouble("loop", Kind.BLOCKED_LOOP, 2, false))).isFalse();
    assertThat(at(2, trouble("loop", Kind.BLOCKED_LOOP, 2, true))).isTrue();
  }

  private boolean at(int minute, Trouble... troubles) {
    return novelty.hasNew(List.of(troubles), Duration.ofMinutes(minute).toNanos());
  }

  /** Thread 99 is queued behind each. */
  private static Trouble trouble(String id, Kind kind, long thread, boolean fatal) {
    Finding finding = new Finding(
        kind,
        Status.OCCURRED,
        id,
        "",
        List.of(new Participant("t" + thread, thread, List.of(), null, List.of())),
        List.of(new Location("a.B", "c", null, 1)),
        List.of("t99"));
    return new Trouble(new Hang(id, finding, Duration.ZERO), fatal);
  }
}
