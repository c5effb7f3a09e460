package dev.interlock.agent.internal.predict;

import dev.interlock.agent.internal.track.Sites;
import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether a hang is the one that a prediction foresaw. */
public final class Realisation {
  private Realisation() {}

  /**
   * Returns whether each thread of the prediction has a thread of the hang stopped at its sites.
   */
  public static boolean isRealised(Finding predicted, Finding hang, Sites sites) {
    if (!hang.kind().isHang()) {
      return false;
    }
    List<Participant> stuck = new ArrayList<>(hang.threads());
    for (int i = 0; i < predicted.threads().size(); i++) {
      Participant foreseen = predicted.threads().get(i);
      Participant.Held hold = holdInCycle(predicted, i);
      Participant match = stuck.stream()
          .filter(thread -> stopsAt(foreseen, thread, sites) && holdsLike(hold, thread))
          .findFirst()
          .orElse(null);
      if (match == null) {
        return false;
      }
      stuck.remove(match);
    }
    return true;
  }

  /** Returns the hold that the previous thread of a cycle wants; none for a queued writer. */
  public static Participant.@Nullable Held holdInCycle(Finding cycle, int index) {
    List<Participant> threads = cycle.threads();
    String wanted = threads.get((index + threads.size() - 1) % threads.size()).wants();
    return threads.get(index).holds().stream()
        .filter(held -> held.what().equals(wanted))
        .reduce((outer, inner) -> inner)
        .orElse(null);
  }

  /** Returns the index of the innermost frame that is in the method of {@code site}, or -1. */
  public static int frameOf(Location site, List<Location> stack) {
    for (int i = 0; i < stack.size(); i++) {
      if (sameMethod(site, stack.get(i))) {
        return i;
      }
    }
    return -1;
  }

  /** The JVM gives no reliable line for a thread that waits to enter a synchronized method. */
  private static boolean stopsAt(Participant foreseen, Participant stuck, Sites sites) {
    Location expected = Stacks.site(foreseen.stack());
    Location actual = Stacks.site(stuck.stack());
    if (expected == null || actual == null || stuck.wants() == null) {
      return false;
    }
    return sameMethod(expected, actual)
        && (expected.line() == actual.line()
            || !sites.locksByInstruction(expected)
            || !sites.locksByInstruction(actual));
  }

  private static boolean holdsLike(Participant.@Nullable Held foreseen, Participant stuck) {
    Location site = foreseen == null ? null : foreseen.site();
    return site == null
        || stuck.holds().stream()
            .anyMatch(held -> held.site() == null || sameMethod(held.site(), site));
  }

  private static boolean sameMethod(Location first, Location second) {
    return first.method().equals(second.method()) && first.className().equals(second.className());
  }
}
