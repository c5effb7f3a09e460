package dev.interlock.explore.internal;

import dev.interlock.explore.ScheduleFailure;
import dev.interlock.explore.internal.report.FailureText;
import dev.interlock.explore.internal.report.PinnedSource;
import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Runner;
import dev.interlock.explore.internal.run.Trace;
import dev.interlock.explore.internal.search.Plan;
import dev.interlock.explore.internal.search.Shrinker;
import dev.interlock.explore.internal.search.Token;
import dev.interlock.explore.internal.search.TokenText;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a failed run into the error that the test throws. */
final class Verdict {
  private final Runner runner;
  private Trace trace;
  private Failure failure;

  Verdict(Runner runner, Trace failed) {
    this.runner = runner;
    this.trace = failed;
    this.failure = Objects.requireNonNull(failed.failure());
  }

  /** Reports the run as it was. A mismatch is no failure of a schedule, so it has no token. */
  AssertionError asItIs(String heading) {
    return failure.kind() == Failure.Kind.MISMATCH
        ? new AssertionError(failure.text())
        : error(heading, null);
  }

  /**
   * Shrinks the schedule, and runs it once more for its sites and to be sure that it fails again.
   *
   * @param first the record of the search's first run, if that came to an end
   */
  AssertionError afterSearch(long number, @Nullable Trace first) {
    String heading = "Schedule " + number;
    if (failure.kind() == Failure.Kind.NOT_DETERMINISTIC) {
      failure = Determinism.explain(runner, failure, first, trace);
    }
    if (!failure.kind().repeats()) {
      return error("The last schedule", null);
    }
    // This process now knows the order, so a shorter schedule would fail here but in no fresh one.
    Trace shrunk = failure.kind() == Failure.Kind.LOCK_ORDER
        ? trace
        : new Shrinker(runner, trace, failure).shrink();
    Trace again = runner.runOnce(Plan.of(shrunk), true);
    if (!failure.isSameAs(again.failure())) {
      failure = new Failure(
          failure.kind(),
          failure.text()
              + "\nThe test is not deterministic: run again, the same schedule did not fail like this. "
              + Determinism.ADVICE,
          failure.identity(),
          failure.cause());
      return error(heading, null);
    }
    heading += shrunk == trace ? "" : ", shrunk";
    trace = again;
    failure = Objects.requireNonNull(again.failure());
    return error(heading, PinnedSource.of(trace, failure, runner));
  }

  private ScheduleFailure error(String heading, @Nullable String pinned) {
    String token = TokenText.write(Token.of(trace));
    return new ScheduleFailure(
        FailureText.of(failure, trace, heading, token, pinned), token, failure.cause());
  }
}
