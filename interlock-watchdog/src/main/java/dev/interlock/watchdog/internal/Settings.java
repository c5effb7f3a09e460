package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.internal.snapshot.Source;
import dev.interlock.diagnosis.internal.track.Thresholds;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.metrics.internal.Names;
import dev.interlock.watchdog.HangListener;
import dev.interlock.watchdog.internal.bundle.Limits;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a {@link Watcher} reads as it starts. As made, it opens no port and writes no file. */
public final class Settings {
  /** What the report is about. */
  public String subject = "pid " + ProcessHandle.current().pid();

  /** Where the endpoints are served, if anywhere. */
  public @Nullable InetSocketAddress address;

  /** Whether to log that address. */
  public boolean announce;

  /** Where the control of points is served, if anywhere. */
  public @Nullable InetSocketAddress control;

  /** Where bundles go, if anywhere. */
  public @Nullable Path bundles;

  public Limits bundleLimits = Limits.DEFAULT;
  public String metricsPrefix = Names.DEFAULT_PREFIX;
  public Duration interval = Duration.ofMillis(500);
  public Duration blockedLoop = Thresholds.DEFAULT.blockedLoop();
  public Duration longHold = Thresholds.DEFAULT.longHold();
  public Duration stall = Thresholds.DEFAULT.stall();
  public Duration unhealthy = Duration.ofSeconds(30);
  public LongSupplier nanoClock = System::nanoTime;

  /** The milliseconds for which the collector has stopped the JVM so far. */
  public LongSupplier gcMillis = ActiveTime::gcPauseMillis;

  public final List<HangListener> listeners = new ArrayList<>();

  /** Add to each snapshot. They are called by one thread at a time. */
  public final List<Source> sources = new ArrayList<>();

  /** Whether the next look is to see every thread, with its stack. */
  public BooleanSupplier thorough = () -> false;

  /** Adds to each report, on whichever thread makes it. */
  public Consumer<Report.Builder> reportExtras = report -> {};
}
