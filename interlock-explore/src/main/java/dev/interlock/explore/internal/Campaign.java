package dev.interlock.explore.internal;

import dev.interlock.explore.Exploration;
import dev.interlock.explore.Scenario;
import dev.interlock.explore.internal.run.Chooser;
import dev.interlock.explore.internal.run.Escapes;
import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Runner;
import dev.interlock.explore.internal.run.Trace;
import dev.interlock.explore.internal.search.FewestFirst;
import dev.interlock.explore.internal.search.Plan;
import dev.interlock.explore.internal.search.Search;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.Switch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One exploration or replay, from its first run to its verdict. */
public final class Campaign implements AutoCloseable {
  private static final long REVISIT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Settings settings;
  private final Runner runner;
  private final @Nullable CommonPoolWatch commonPool;
  private final IdleWorkers idleWorkers;
  private final IdleTimers idleTimers;
  private @Nullable String suspectTimer;
  private @Nullable Trace first;

  /** Prepares to run a scenario. */
  public Campaign(Settings settings, Scenario scenario) {
    if (settings.maxFaults > 0 && !Switch.ON) {
      throw new IllegalStateException(
          "Points are off, so no fault can be injected. Start the JVM with -D" + Switch.PROPERTY
              + "=true, or run under JUnit with interlock-junit on the class path.");
    }
    this.settings = settings;
    this.commonPool = settings.outsideThreads ? null : new CommonPoolWatch();
    List<Thread> outsiders = new ArrayList<>(settings.outsideThreads ? List.of() : Threads.all());
    outsiders.removeIf(thread -> !Threads.isOutsider(thread));
    this.idleWorkers = new IdleWorkers(outsiders);
    this.idleTimers = new IdleTimers(outsiders);
    this.runner = new Runner(Objects.requireNonNull(scenario, "scenario"), settings.rules());
  }

  /** Searches the schedules. */
  public Exploration explore() {
    Tour tour = new Tour(settings);
    Trace last;
    do {
      last = runner.runWhile(tour.search(), settings.shard, trace -> goesOn(tour, trace));
      blameCommonPool(last);
    } while (last.failure() == null && !tour.hasEnded());
    if (last.failure() == null && tour.runs == 1) {
      Determinism.check(runner, last);
    }
    blameOutsiders(last, last.failure() == null ? this::revisit : again(last));
    if (last.failure() != null) {
      throw new Verdict(runner, last).afterSearch(tour.schedules + 1, first);
    }
    requireFailpointsReached();
    boolean whole = tour.exhausted && tour.cut == 0 && tour.skipped == 0;
    return new Result(tour.schedules, whole, Switch.ON, notes(tour));
  }

  /**
   * Runs the one schedule that {@code chooser} picks.
   *
   * @param name says which that is
   */
  public Exploration runOnly(Chooser chooser, String name) {
    if (!chooser.parksTasks()) {
      runner.neverRestart();
    }
    Trace trace = runner.runOnce(chooser, true);
    if (chooser.parksTasks()) {
      blameCommonPool(trace);
      if (trace.failure() == null) {
        blameOutsiders(trace, again(trace));
      }
    }
    if (trace.failure() != null) {
      throw new Verdict(runner, trace).asItIs(name);
    }
    List<String> notes = new ArrayList<>(List.of("Only this one was run"));
    addBlindSpots(notes);
    return new Result(1, false, Switch.ON, notes);
  }

  @Override
  public void close() {
    runner.close();
  }

  private boolean goesOn(Tour tour, Trace trace) {
    if (first == null) {
      first = trace;
    }
    return trace.failure() == null
        && tour.advance(trace)
        && (commonPool == null || !commonPool.hasMoved());
  }

  private void blameCommonPool(Trace trace) {
    if (commonPool != null
        && mayHideEscape(trace)
        && commonPool.hasMoved()
        && commonPool.isMovedBy(again(trace))) {
      Failure escape = Escapes.failure("the test gives a task to the common pool");
      trace.overrule(Objects.requireNonNullElse(runner.escape(), escape));
    }
  }

  private void blameOutsiders(Trace trace, Runnable scenario) {
    String woken = mayHideEscape(trace) ? wokenBy(scenario) : null;
    Failure escape = runner.escape();
    if (escape != null) {
      trace.overrule(escape);
    } else if (woken != null) {
      trace.overrule(Escapes.failure("the test gives a task to the pool of " + Text.quoted(woken)));
    }
  }

  private @Nullable String wokenBy(Runnable scenario) {
    IdleTimers.Stir stir = idleTimers.stirred();
    if (stir != null && stir.certain()) {
      return stir.thread();
    }
    suspectTimer = stir == null ? null : stir.thread();
    return idleWorkers.wokenBy(scenario);
  }

  private Runnable again(Trace trace) {
    return () -> runner.runOnce(Plan.of(trace), false);
  }

  /** Runs the first schedules again. */
  private void revisit() {
    Search search = new FewestFirst();
    long start = System.nanoTime();
    runner.runWhile(
        search,
        settings.shard,
        trace -> trace.failure() == null
            && search.advance()
            && System.nanoTime() - start < REVISIT_NANOS);
  }

  private void requireFailpointsReached() {
    Set<String> reached = runner.failpointsReached();
    if (settings.maxFaults == 0 || settings.shard.count() > 1) {
      return;
    }
    for (String name : settings.failpoints.keySet()) {
      if (!reached.contains(name)) {
        throw new AssertionError("No schedule reached the failpoint " + Text.quoted(name)
            + ", so no fault was tried there. The nearest that were reached: "
            + Text.nearest(name, reached, 3));
      }
    }
    if (reached.isEmpty()) {
      throw new AssertionError("No schedule reached a failpoint, so no fault was tried");
    }
  }

  private List<String> notes(Tour tour) {
    List<String> notes = new ArrayList<>();
    if (settings.shard.count() > 1) {
      notes.add("This is shard " + (settings.shard.index() + 1) + " of " + settings.shard.count());
    }
    if (!tour.exhausted) {
      notes.add("The budget ran out");
      if (tour.completeBelow() > 0) {
        notes.add("Every schedule with at most "
            + Text.count(tour.completeBelow() - 1L, "pre-emption") + " was run");
      }
    }
    if (tour.randomSchedules > 0) {
      notes.add(
          tour.randomSchedules + " were random (PCT, seed " + settings.seed + "), and may repeat");
    }
    if (tour.cut > 0) {
      notes.add("In " + tour.cut + ", the run was so long that its tasks ended by taking turns");
    }
    if (tour.skipped > 0) {
      notes.add(
          tour.skipped
              + " more were given up, since a task needed a monitor or JDK lock that a stopped one held");
    }
    addBlindSpots(notes);
    return notes;
  }

  private void addBlindSpots(List<String> notes) {
    notes.addAll(runner.stagesUnchecked());
    String scheduler = idleWorkers.schedulerWithTimer();
    if (suspectTimer != null) {
      notes.add("The scheduler " + Text.quoted(suspectTimer)
          + " was given work meanwhile; if that came from this test, it was not explored");
    }
    if (scheduler != null) {
      notes.add("The scheduler " + Text.quoted(scheduler)
          + " had a timer set, so a distant one that this test added would have been missed");
    }
    if (commonPool == null) {
      notes.add("Work on outside threads was allowed, and was not explored");
    } else if (commonPool.isBlind()) {
      notes.add("The common pool was busy, so work that escapes to it may have been missed");
    }
  }

  /** Returns whether it is worth running a schedule again, to see if its work escapes. */
  private static boolean mayHideEscape(Trace trace) {
    Failure failure = trace.failure();
    return failure == null
        || (failure.kind() != Failure.Kind.ESCAPE && failure.kind() != Failure.Kind.STUCK);
  }
}
