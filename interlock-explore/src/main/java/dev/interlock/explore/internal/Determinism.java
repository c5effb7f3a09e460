package dev.interlock.explore.internal;

import dev.interlock.explore.internal.run.Event;
import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Runner;
import dev.interlock.explore.internal.run.Trace;
import dev.interlock.explore.internal.search.Plan;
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

  /** Fails a run if it cannot be repeated. This is for a search with no other run. */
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
      List<Event> one = story(original);
      List<Event> other = story(runner.runOnce(Plan.of(original), true));
      for (int at = 0; at < Math.min(one.size(), other.size()); at++) {
        if (!one.get(at).isSameAs(other.get(at))) {
          return "\n  One run " + one.get(at) + "\n  where another " + other.get(at);
        }
      }
    }
    return null;
  }

  private static List<Event> story(Trace trace) {
    List<Event> story = new ArrayList<>(trace.events());
    Failure failure = trace.failure();
    story.add(
        failure == null || failure.kind() == Failure.Kind.NOT_DETERMINISTIC
            ? new Event("ends", "", 0, null)
            : new Event("fails:", failure.text().lines().findFirst().orElse(""), 0, null));
    return story;
  }
}
