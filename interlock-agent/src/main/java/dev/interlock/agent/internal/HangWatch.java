package dev.interlock.agent.internal;

import dev.interlock.agent.internal.explain.HookedWaits;
import dev.interlock.agent.internal.explain.Stillness;
import dev.interlock.agent.internal.explain.WaitGauges;
import dev.interlock.agent.internal.explain.WaitTimes;
import dev.interlock.agent.internal.track.Contention;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.agent.internal.weave.JdkRewrite;
import dev.interlock.agent.internal.weave.Weaver;
import dev.interlock.diagnosis.internal.jdk.JdkInternals;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.StackGroup;
import dev.interlock.finding.Finding;
import dev.interlock.internal.Log;
import dev.interlock.metrics.internal.Readings;
import dev.interlock.watchdog.HangListener;
import dev.interlock.watchdog.internal.Settings;
import dev.interlock.watchdog.internal.Watcher;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.lang.instrument.Instrumentation;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The watchdog, set up to see what the hooks know and to keep out of the host's logging. */
final class HangWatch implements HangListener {
  private final Results results;
  private final Consumer<Finding> hangs;
  private final Watcher watcher;

  private volatile boolean wantsStacks;
  private List<StackGroup> stacks = List.of();

  /**
   * Starts the watchdog.
   *
   * @param hangs is told of each hang before the report shows it
   */
  HangWatch(
      Options options,
      Instrumentation instrumentation,
      Weaver weaver,
      Sites sites,
      Results results,
      Consumer<Finding> hangs)
      throws IOException {
    this.results = results;
    this.hangs = hangs;

    Log.redirect(this::log);
    Settings settings = new Settings();
    settings.sources.add(JdkInternals.open(instrumentation, HangWatch::poolOf));
    settings.sources.add(new HookedWaits(sites));
    Stillness stillness = new Stillness(this::hasFinding);
    settings.sources.add(stillness);
    settings.thorough = stillness::lasts;
    settings.listeners.add(this);
    settings.reportExtras = report -> results.addTo(report, sites);
    settings.bundles = options.bundles == null ? null : options.bundles.toPath();
    if (options.stallMillis > 0) {
      settings.stall = Duration.ofMillis(options.stallMillis);
    }
    watcher =
        options.port < 0 ? Watcher.start(settings) : serve(settings, options.port, sites, weaver);
  }

  private Watcher serve(Settings settings, int port, Sites sites, Weaver weaver)
      throws IOException {
    WaitTimes times = new WaitTimes(sites);
    WaitGauges gauges = new WaitGauges(times);
    settings.sources.add(gauges);
    Readings.feed(gauges::addTo);
    Readings.feed(times::addTo);
    Contention.listen(times);
    weaver.add(JdkRewrite.timing());
    settings.address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    try {
      return Watcher.start(settings);
    } catch (IOException | LinkageError unusable) {
      results.note("The agent could not serve on port " + port + ": " + unusable);
      settings.address = null;
      return Watcher.start(settings);
    }
  }

  private static @Nullable Object poolOf(Thread worker) {
    TrackedThread tracked = Threads.of(worker);
    return tracked == null ? null : tracked.pool;
  }

  /** A finding is logged as several lines, and is in the report already. */
  private void log(Level level, String message) {
    if (message.indexOf('\n') < 0) {
      results.note(message);
    }
  }

  @Override
  public void found(Finding finding) {
    if (finding.kind().isHang()) {
      hangs.accept(finding);
      wantsStacks = true;
    }
    results.touch();
  }

  @Override
  public void cleared(Finding finding, Duration lasted) {
    results.touch();
  }

  @Override
  public void captured(Path bundle) {
    results.touch();
  }

  /** Returns whether a hang lasts that the latest {@link #report} has the stacks of. */
  boolean isHung() {
    return !stacks.isEmpty()
        && watcher.active().stream().anyMatch(found -> found.kind().isHang());
  }

  @SuppressWarnings("ConstantValue") // The first look could come before the constructor returns.
  private boolean hasFinding() {
    return watcher != null && !watcher.active().isEmpty();
  }

  /** Returns whether a long hold or a blocked loop was there at the last look. */
  boolean hasDelay() {
    return watcher.active().stream().anyMatch(found -> !found.kind().isHang());
  }

  /** Returns the report, with every thread's stack as it was when the latest hang began. */
  Report report() {
    if (wantsStacks) {
      wantsStacks = false;
      stacks = watcher.reportWithStacks().stacks();
    }
    Report.Builder report = watcher.report().toBuilder();
    for (StackGroup group : stacks) {
      group.names().forEach(name -> report.thread(name, group.state(), group.frames()));
    }
    return report.build();
  }
}
