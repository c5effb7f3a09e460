package dev.interlock.agent.internal;

import dev.interlock.agent.internal.predict.Predictor;
import dev.interlock.agent.internal.track.Allowances;
import dev.interlock.agent.internal.track.Loans;
import dev.interlock.agent.internal.track.Occurrences;
import dev.interlock.agent.internal.track.Recorder;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.Tracking;
import dev.interlock.agent.internal.weave.Weaver;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.internal.Daemons;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The agent's thread. Four times a second it searches what was recorded and saves what has changed,
 * so that a JVM which is killed has lost little.
 */
final class Keeper implements Runnable {
  private static final long TICK_MILLIS = 250;
  private static final int TICKS_BEFORE_WATCHDOG = 2;
  private static final int TICKS_PER_SWEEP = 8;
  private static final long FINISH_MILLIS = 10_000;
  private static final int TICKS_FOR_DELAY_TO_CLEAR = 6;

  /** The search rests for this many times as long as it ran, up to a limit. */
  private static final int REST_FACTOR = 50;

  private static final long MAX_REST_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final Agent agent;
  private final Options options;
  private final Instrumentation instrumentation;
  private final Sites sites;
  private final Results results;
  private final Weaver weaver;
  private final List<Destination> destinations = new CopyOnWriteArrayList<>();

  private @Nullable Predictor predictor;
  private volatile @Nullable HangWatch watch;
  private long nextSearchNanos = System.nanoTime();
  private volatile boolean working;
  private volatile boolean unsaved;

  // Both are guarded by this.
  private int finishesAsked;
  private int finishesDone;

  Keeper(
      Agent agent,
      Options options,
      Instrumentation instrumentation,
      Sites sites,
      Results results,
      Weaver weaver) {
    this.agent = agent;
    this.options = options;
    this.instrumentation = instrumentation;
    this.sites = sites;
    this.results = results;
    this.weaver = weaver;
  }

  void add(Destination destination) {
    destinations.add(destination);
  }

  /** Takes effect if the watchdog has not started yet, as it has not during the JVM's start. */
  synchronized void addWatchdogOptions(Options more) {
    options.port = Math.max(options.port, more.port);
    options.stallMillis = Math.max(options.stallMillis, more.stallMillis);
    options.bundles = more.bundles != null ? more.bundles : options.bundles;
  }

  /** Not by {@link Daemons}, whose lambda would delay the start, and whose group is the host's. */
  void start() {
    Thread thread = new Thread(Threads.OWN, this, Daemons.PREFIX + "agent", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Keeper.class.getClassLoader());
    thread.start();
  }

  /** Asks for a last round, and waits for it for a bounded time. */
  synchronized void finish() {
    if (watch == null
        && !working
        && !unsaved
        && !Occurrences.hasQueued()
        && !results.isChanged()
        && predictor == null) {
      return;
    }
    int asked = ++finishesAsked;
    notifyAll();
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(FINISH_MILLIS);
    while (finishesDone < asked && deadline - System.nanoTime() > 0) {
      pause(TICK_MILLIS);
    }
  }

  @Override
  public void run() {
    for (long tick = 1; ; tick++) {
      int asked = awaitTick(tick == 1 ? TICK_MILLIS + options.idleMillis : TICK_MILLIS);
      working = true;
      try {
        round(tick, asked > 0);
      } catch (IOException | RuntimeException | Error failure) {
        note(failure);
      }
      working = false;
      if (asked > 0) {
        finished(asked);
      }
    }
  }

  private void round(long tick, boolean last) throws IOException {
    Tracking.tick();
    boolean due = Occurrences.hasQueued() || (predictor != null && predictor.hasUndecided());
    if (due && (last || System.nanoTime() - nextSearchNanos >= 0)) {
      search();
    }
    if (last) {
      conclude();
    }
    if (results.takeChange() || (unsaved && (last || tick % TICKS_PER_SWEEP == 0))) {
      save();
    }
    if (tick >= TICKS_BEFORE_WATCHDOG && watch == null && !last) {
      watch = new HangWatch(options, instrumentation, weaver, sites, results, agent::hung);
      for (Destination destination : destinations) {
        destination.introduce();
      }
    }
    if (tick % TICKS_PER_SWEEP == 0 && !last) {
      sweep();
    }
  }

  private void search() {
    if (predictor == null) {
      predictor = new Predictor(sites, Occurrences.CAPACITY, results::predicted);
    }
    long start = System.nanoTime();
    predictor.add(Occurrences.drain());
    if (predictor.size() > Occurrences.CAPACITY) {
      predictor.prune(Recorder::forget);
    }
    long end = System.nanoTime();
    nextSearchNanos = end + Math.min((end - start) * REST_FACTOR, MAX_REST_NANOS);
    if (predictor.isIncomplete()) {
      results.notCovered("Some long lock cycles: the order graph is too dense to search in full");
    }
  }

  private void conclude() {
    int sampled = Allowances.sampledPairs();
    if (sampled > 0) {
      results.notCovered(
          "Some of the requests at " + sampled
              + " busy pairs of sites, which met so many locks, threads or hand-offs that they were sampled");
    }
    if (Recorder.metCap()) {
      results.notCovered(
          "Some requests under very many locks, at very many sites, or on a full heap");
    }
    if (Recorder.mergedHandOffs()) {
      results.notCovered(
          "Some cycles among threads, tasks or results that were too many to tell apart");
    }
    // A delay that ended just before the exit is a note, once the watchdog has looked again.
    HangWatch running = watch;
    for (int i = 0; i < TICKS_FOR_DELAY_TO_CLEAR && running != null && running.hasDelay(); i++) {
      pause(TICK_MILLIS);
      results.touch();
    }
  }

  private void save() {
    unsaved = true; // Should the heap be full.
    HangWatch running = watch;
    Report report;
    if (running != null) {
      report = running.report();
    } else {
      Report.Builder early = Report.builder("pid " + ProcessHandle.current().pid());
      results.addTo(early, sites);
      report = early.build();
    }
    boolean failed = false;
    for (Destination destination : destinations) {
      try {
        destination.save(report, running != null && running.isHung());
      } catch (IOException unwritable) {
        failed = true; // A full disk may have room later.
      }
    }
    unsaved = failed;
  }

  private void sweep() {
    if (predictor != null) {
      predictor.prune(Recorder::forget);
    }
    Recorder.sweep();
    Threads.sweep();
    Loans.sweep();
    weaver.sweep();
  }

  private void note(Throwable failure) {
    try {
      results.note("The agent may have missed something after this failure: " + failure);
    } catch (VirtualMachineError stillNoRoom) {
      // The next tick tries again.
    }
  }

  /** Returns the number of the latest request to finish, or zero if none is open. */
  private synchronized int awaitTick(long millis) {
    if (finishesDone == finishesAsked) {
      pause(millis);
    }
    return finishesDone == finishesAsked ? 0 : finishesAsked;
  }

  private synchronized void finished(int asked) {
    finishesDone = asked;
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // Each caller has its own loop, or may wake early.
  private synchronized void pause(long millis) {
    try {
      wait(millis);
    } catch (InterruptedException ignored) {
      // Neither the agent's thread nor one that is ending the JVM has any use for it.
    }
  }
}
