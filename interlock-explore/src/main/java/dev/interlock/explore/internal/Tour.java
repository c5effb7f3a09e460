package dev.interlock.explore.internal;

import dev.interlock.explore.internal.run.Trace;
import dev.interlock.explore.internal.search.FewestFirst;
import dev.interlock.explore.internal.search.RandomPriorities;
import dev.interlock.explore.internal.search.Search;

/**
 * Spends a budget, and keeps count. The first half goes to the systematic search, as does the rest
 * if that is nearly done; otherwise the rest goes to the random search. The clock starts after the
 * first run, which has classes to load.
 */
final class Tour {
  private final Settings settings;
  private final FewestFirst systematic = new FewestFirst();
  private Search search = systematic;
  private long start;

  long runs;
  long schedules;
  long randomSchedules;
  long skipped;
  long cut;
  boolean exhausted;
  private boolean ended;

  Tour(Settings settings) {
    this.settings = settings;
  }

  Search search() {
    return search;
  }

  boolean hasEnded() {
    return ended;
  }

  /** Returns the number of pre-emptions below which no schedule has been left out. */
  int completeBelow() {
    return systematic.cost();
  }

  /** Counts a run that has passed, and returns whether the same search should run another. */
  boolean advance(Trace trace) {
    if (runs++ == 0) {
      start = System.nanoTime();
    }
    if (search.counts() && trace.isInShard()) {
      skipped += trace.wasSkipped() ? 1 : 0;
      schedules += trace.wasSkipped() ? 0 : 1;
      randomSchedules += search == systematic || trace.wasSkipped() ? 0 : 1;
      cut += trace.wasCut() ? 1 : 0;
    }
    exhausted = !search.advance();
    double spent = Math.max(
        (double) (System.nanoTime() - start) / (double) settings.budgetNanos,
        (double) (schedules + skipped) / (double) settings.maxSchedules);
    ended = exhausted || spent >= 1;
    if (!ended && spent >= 0.5 && search == systematic && systematic.waiting() > runs / 2) {
      search = new RandomPriorities(settings.seed);
      return false;
    }
    return !ended;
  }
}
