package dev.interlock.diagnosis.report;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import java.util.List;

/** Reports for the tests of each view. */
final class Samples {
  static final Location SUBMIT = new Location("shop.Cart", "submit", "Cart.java", 52);
  static final Location REFILL = new Location("shop.Stock", "refill", null, 0);

  private Samples() {}

  /** A deadlock of two threads, with {@code text} in every place that holds a user's words. */
  static Finding deadlock(String text, Status status) {
    Location odd = new Location("shop." + text, text, text, 7);
    return new Finding(
        Kind.DEADLOCK,
        status,
        "summary " + text,
        "advice " + text,
        List.of(
            new Participant(
                text, 1, List.of(new Participant.Held("a" + text, odd)), "b" + text, List.of(odd)),
            new Participant(
                "other",
                2,
                List.of(new Participant.Held("b" + text, null)),
                "a" + text,
                List.of())),
        List.of(SUBMIT, REFILL),
        List.of("queued " + text));
  }

  /** A report with every part, and {@code text} in each. */
  static Report everything(String text) {
    return Report.builder("subject " + text)
        .finding(deadlock(text, Status.OCCURRED))
        .note("note " + text)
        .threadCount(3)
        .thread(text, "BLOCKED" + text, List.of(new Location(text, text, text, 1), SUBMIT))
        .thread("idle-1", "WAITING", List.of(REFILL))
        .thread("idle-2", "WAITING", List.of(REFILL))
        .orderEdge(new OrderEdge("a" + text, "b", SUBMIT))
        .orderEdge(new OrderEdge("b", "a" + text, null))
        .lock(new LockRow("a" + text, "site " + text, "write", 5000, 0.25, 0.001, 1.5, 0.005))
        .notCovered("class " + text)
        .build();
  }
}
