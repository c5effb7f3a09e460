package dev.interlock.internal.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Participant.Held;
import dev.interlock.finding.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlainFindingTest {
  @Test
  void aFindingSurvivesTheCrossingWithItsUnknownParts() {
    Location known = new Location("a.B", "c", "B.java", 7);
    Location vague = new Location("a.B", "d", null, 0);
    List<Held> holds = List.of(new Held("x", known), new Held("y", null));
    Finding finding = new Finding(
        Kind.ORDER_VIOLATION,
        Status.OCCURRED,
        "summary",
        "advice",
        List.of(
            new Participant("one", 1, holds, "z", List.of(known, vague)),
            new Participant("two", 2, List.of(), null, List.of())),
        List.of(vague),
        List.of("three"));

    assertThat(PlainFinding.restore(PlainFinding.flatten(finding))).isEqualTo(finding);
  }
}
