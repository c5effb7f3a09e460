package dev.interlock.explore.internal;

import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Runner;
import dev.interlock.explore.internal.run.Trace;
import dev.interlock.explore.internal.search.Plan;
import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds where two runs under the same choices part ways. */
final class Determinism {
  static final String ADVICE =
      "Look for state that outlives a run (a static field, or a variable outside the body),"
          + " real time, random numbers, or the order of a hash set.";

  private static final int TRIES = 6;

  private Determinism() {}

  /** Fails a detailed run if it cannot be repeated. This is for a search with no other run. */
  static void check(Runner runner, Trace only) {
    Trace again = runner.runOnce(Plan.of(only), false);
    if (again.signature() != only.signature() || again.failure() != null) {
      Failure later = again.failure();
      only.fail(later != null && !later.kind().repeats() ? later : Failure.notDeterministic());
    }
  }

  /** Adds to {@code failure} the first difference that running the schedules again shows. */
  static Failure explain(Runner runner, Failure failure, @Nullable Trace first, Trace diverged) {
    String difference = first == null ? null : differenceFrom(runner, first);
    if (difference == null) {
      difference = differenceFrom(runner, runner.runOnce(Plan.of(diverged), true));
    }
    return new Failure(
        failure.kind(), failure.text() + (difference == null ? "" : difference) + "\n" + ADVICE);
  }

  private static @Nullable String differenceFrom(Runner runner, Trace original) {
    for (int i = 0; i < TRIES; i++) {
      List<String> one = story(original);
      List<String> other = story(runner.runOnce(Plan.of(original), true));
      for (int at = 0; at < Math.min(one.size(), other.size()); at++) {
        if (!one.get(at).equals(other.get(at))) {
          return "\n  One run " + Text.printable(one.get(at)) + "\n  where another "
              + Text.printable(other.get(at));
        }
      }
    }
    return null;
  }

  private static List<String> story(Trace trace) {
    List<String> story = new ArrayList<>(trace.events());
    Failure failure = trace.failure();
    story.add(
        failure == null || failure.kind() == Failure.Kind.NOT_DETERMINISTIC
            ? "ends"
            : "fails: " + failure.text().lines().findFirst().orElse(""));
    return story;
  }
}
