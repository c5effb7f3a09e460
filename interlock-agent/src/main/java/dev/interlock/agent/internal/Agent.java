package dev.interlock.agent.internal;

import dev.interlock.agent.internal.confirm.Confirmer;
import dev.interlock.agent.internal.inject.FlaggedPoints;
import dev.interlock.agent.internal.inject.Injector;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.agent.internal.track.WarmUp;
import dev.interlock.agent.internal.weave.Weaver;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import java.interlock.Hooks;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Woven code calls the bridge, whose Receiver keeps per-thread records (track). The Keeper
 * is one thread that searches those for cycles (predict), starts the watchdog with them as one more
 * source (explain), and saves the report whenever it changes.
 *
 * All that runs before the host's main method is on its critical path. So this class, the weaver and
 * the hooks use no lambda, whose first use costs tens of milliseconds, and the rest loads later.
 */
/** Starts the parts of the agent and joins them. */
final class Agent {
  private static final File DEFAULT_OUT = new File("interlock-findings").getAbsoluteFile();

  /** After the host's own hooks, whose locks count too. The JDK uses the first three slots. */
  private static final int SHUTDOWN_SLOT = 7;

  private final Sites sites = new Sites();
  private final Results results = new Results();
  private final Weaver weaver;
  private final Keeper keeper;
  private final Injector injector;
  private volatile @Nullable Confirmer confirmer;
  private volatile @Nullable FlaggedPoints flagged;

  private Agent(Options options, Instrumentation instrumentation) {
    weaver = new Weaver(instrumentation, sites, results);
    injector = new Injector(instrumentation, weaver);
    keeper = new Keeper(this, options, instrumentation, sites, results, weaver);
  }

  static void start(Options options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Agent agent = new Agent(options, instrumentation);
    Hooks.install(new Receiver(agent));
    WarmUp.run();
    TrackedThread me = Threads.current();
    me.mute(true);
    try {
      agent.weaver.start();
      if (options.out == null && options.run == null) {
        options.out = DEFAULT_OUT;
      }
      agent.apply(options);
      agent.inject(options);
      agent.finishAtExit();
      agent.keeper.start();
    } finally {
      me.mute(false);
    }
  }

  /**
   * A JVM has one agent; naming it again, as {@code run} and a build both may, adds to its work.
   */
  void startedAgain(String text) {
    TrackedThread me = Threads.current();
    boolean wasMuted = me.mute(true);
    try {
      Options options = Options.parse(text);
      apply(options);
      inject(options);
      keeper.addWatchdogOptions(options);
    } finally {
      me.mute(wasMuted);
    }
  }

  private void apply(Options options) {
    if (options.out != null) {
      keeper.add(new Destination.Folder(options.out));
    }
    if (options.run == null) {
      return;
    }
    try {
      keeper.add(new Destination.Run(options.run));
      if (options.confirmMillis > 0) {
        confirm(new File(options.run, RunFolder.PREDICTIONS), options);
      }
    } catch (IOException commandHasEnded) {
      // A process that outlives `interlock run` still passes its options on.
    }
  }

  private void inject(Options options) {
    for (String flag : options.injections) {
      FlaggedPoints points = flagged;
      if (points == null) {
        points = new FlaggedPoints(injector, results::note, options.run);
        flagged = points;
      }
      points.add(flag);
    }
  }

  private void confirm(File predictions, Options options) throws IOException {
    List<Finding> wanted = ReportJson.read(predictions.toPath()).findings();
    Confirmer steering =
        new Confirmer(wanted, Duration.ofMillis(options.confirmMillis), options.staged, sites);
    confirmer = steering;
    weaver.add(steering.rewrite());
  }

  private void finishAtExit() throws ReflectiveOperationException {
    Runnable finish = new Runnable() {
      @Override
      public void run() {
        finish();
      }
    };
    Object access = Class.forName("jdk.internal.access.SharedSecrets")
        .getMethod("getJavaLangAccess")
        .invoke(null);
    Class.forName("jdk.internal.access.JavaLangAccess")
        .getMethod("registerShutdownHook", int.class, boolean.class, Runnable.class)
        .invoke(access, SHUTDOWN_SLOT, false, finish);
  }

  /** Saves all that is known, taking a bounded time. */
  void finish() {
    FlaggedPoints points = flagged;
    if (points == null) {
      keeper.finish();
    } else {
      points.finish(keeper::finish);
    }
  }

  Injector injector() {
    return injector;
  }

  @Nullable
  Confirmer confirmer() {
    return confirmer;
  }

  void hung(Finding hang) {
    Confirmer steering = confirmer;
    if (steering != null) {
      for (Finding confirmed : steering.confirmedBy(hang)) {
        results.confirmed(confirmed);
      }
    }
  }

  Object link(int version) {
    return LibraryLink.connect(version, results);
  }
}
