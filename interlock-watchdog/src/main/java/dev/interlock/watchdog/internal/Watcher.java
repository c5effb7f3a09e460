package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.Source;
import dev.interlock.diagnosis.internal.track.Diagnosis;
import dev.interlock.diagnosis.internal.track.Hang;
import dev.interlock.diagnosis.internal.track.LiveJvm;
import dev.interlock.diagnosis.internal.track.Thresholds;
import dev.interlock.diagnosis.internal.track.Tracker;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.metrics.internal.Level;
import dev.interlock.metrics.internal.Readings;
import dev.interlock.watchdog.Heartbeat;
import dev.interlock.watchdog.internal.http.ControlRoutes;
import dev.interlock.watchdog.internal.http.Server;
import dev.interlock.watchdog.internal.http.WatchdogRoutes;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * Overview. One thread looks: it probes the loops, takes a cheap snapshot, and records what the
 * tracker and the heartbeats make of it. It runs no code of the host and touches no file or socket.
 * Whatever could block has threads of its own: logging, each listener, probes, bundles and HTTP.
 * Health and findings are read from the ledger's last published state, with no lock.
 *
 * The server, the templates and the Prometheus client are loaded when first used, and the first look
 * comes one interval after the start, so a short program pays for none of them.
 */
/** The watchdog itself, for the public facade and for the agent. */
public final class Watcher implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(2);
  private static final int MAX_TROUBLES = 256;
  private static final long MAX_REST_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long PROBE_HEAD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

  /** A field's constant is made when the class loads, and a bare literal at its first use. */
  private static final String OUT_OF_MEMORY = "the watchdog's last look ran out of memory";

  private final String subject;
  private final long intervalNanos;
  private final Duration unhealthy;
  private final Consumer<Report.Builder> reportExtras;
  private final BooleanSupplier thorough;
  private final Crew crew = new Crew();
  private final ExecutorService looker = crew.serial("watchdog", 1);
  private final Novelty novelty = new Novelty();
  private final Set<String> gaps = new CopyOnWriteArraySet<>();
  private final ActiveTime time;
  private final Loops loops;
  private final Heartbeats heartbeats;
  private final Ledger ledger;
  private final Tracker tracker;
  private final List<Source> sources;
  private final @Nullable Captures captures;
  private final Registration metrics;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Guards {@link #jvm}, and so keeps the sources to one thread at a time. */
  private final Object snapshots = new Object();

  private @Nullable LiveJvm jvm;
  private volatile @Nullable Server server;
  private volatile @Nullable Server control;
  private volatile @Nullable String failure;
  private boolean failureLogged;
  private boolean wasSlow;

  /** Creates a watcher that looks only when told to. */
  Watcher(Settings settings) {
    subject = settings.subject;
    intervalNanos = settings.interval.toNanos();
    unhealthy = settings.unhealthy;
    reportExtras = settings.reportExtras;
    thorough = settings.thorough;
    time = new ActiveTime(settings);
    loops = new Loops(settings, time, crew);
    heartbeats = new Heartbeats(time, unhealthy);
    Listeners listeners = new Listeners(settings.listeners, crew);
    ledger = new Ledger(listeners);
    Duration longestGap = settings.interval.multipliedBy(2);
    tracker = new Tracker(
        new Thresholds(settings.stall, settings.longHold, settings.blockedLoop, longestGap),
        time::now);
    sources = new ArrayList<>(settings.sources);
    sources.add(loops);
    captures =
        settings.bundles == null ? null : new Captures(settings.bundles, settings, listeners, crew);
    metrics = Readings.feed(this::addTo);
  }

  /** Starts to look, and to serve if the settings name an address. */
  public static Watcher start(Settings settings) throws IOException {
    // A JVM's first stack trace, if taken on a full heap, breaks all later ones, the host's too.
    StackTraceElement[] unused = Thread.currentThread().getStackTrace();
    Watcher watcher = new Watcher(settings);
    try {
      if (settings.control != null) {
        watcher.control = ControlRoutes.serve(settings.control, watcher.crew);
      }
      if (settings.address != null) {
        watcher.server = WatchdogRoutes.serve(settings.address, settings, watcher, watcher.crew);
      }
      watcher.looker.execute(watcher::keepLooking);
      return watcher;
    } catch (IOException | RuntimeException | Error failed) {
      watcher.close();
      throw failed;
    }
  }

  /**
   * Probes an executor, or each member of a group, until it shuts down or the result is closed.
   * This does not mark it as an event loop, and does not block.
   */
  public Registration watchLoop(String name, Executor executor) {
    return loops.add(name, executor);
  }

  public Heartbeat heartbeat(String name, Duration limit) {
    return heartbeats.register(name, limit);
  }

  /** Returns the faults that last, the best proven first. */
  public List<Finding> active() {
    return ledger.active().stream().map(Trouble::finding).toList();
  }

  public Health health() {
    Health health = Health.of(ledger.active());
    String blind = failure;
    return blind != null && health.equals(Health.OK) ? Health.degraded(blind) : health;
  }

  /** Returns this process's findings, notes, locks and order. It stops no thread. */
  public Report report() {
    return complete(Report.builder(subject));
  }

  /** Returns {@link #report} with the stack of every thread, read a few threads to a pause. */
  public Report reportWithStacks() {
    return complete(new Diagnosis(snapshot(true), List.of(), List.of()).report(subject));
  }

  public int port() {
    return portOf(server, "This watchdog has no server");
  }

  public int controlPort() {
    return portOf(control, "The control of points was not asked for");
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    closing.countDown();
    metrics.close();
    for (Server running : new Server[] {server, control}) {
      if (running != null) {
        running.close();
      }
    }
    Crew.finish(looker, GRACE); // Its last look may yet ask for a bundle.
    if (captures != null) {
      captures.finish();
    }
    crew.dismiss(GRACE);
    finishLog();
    RecordCaches.flush();
  }

  private static void finishLog() {
    try {
      boolean unusedInTime = Log.finish(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void keepLooking() {
    long headStart = Math.min(PROBE_HEAD_START_NANOS, intervalNanos / 2);
    long rest = intervalNanos;
    while (staysOpenFor(rest)) {
      try {
        long start = System.nanoTime();
        rest = intervalNanos;
        if (!probe() || staysOpenFor(headStart)) {
          look();
        }
        rest = restAfter(System.nanoTime() - start);
        failure = null;
      } catch (RuntimeException | Error failed) { // Such as running out of memory, for a while.
        noteFailure(failed);
      }
    }
  }

  /**
   * One slow look, such as one that needs a thread dump, must not also put off the next. Several in
   * a row must not take a whole core.
   */
  private long restAfter(long took) {
    boolean again = wasSlow;
    wasSlow = took > intervalNanos / 2;
    return wasSlow && again
        ? Math.min(took, MAX_REST_NANOS)
        : Math.max(intervalNanos / 10, intervalNanos - took);
  }

  /** Only closing ends the watch; a full heap, or a host that interrupts every thread, does not. */
  private boolean staysOpenFor(long nanos) {
    try {
      awaitClosing(nanos);
    } catch (InterruptedException stray) {
      // It only brings the next look forward.
    }
    return closing.getCount() > 0;
  }

  private void awaitClosing(long nanos) throws InterruptedException {
    try {
      boolean unused = closing.await(nanos, TimeUnit.NANOSECONDS);
    } catch (OutOfMemoryError noRoomToQueue) {
      Thread.sleep(TimeUnit.NANOSECONDS.toMillis(nanos));
    }
  }

  private void noteFailure(Throwable failed) {
    try {
      String reason = "the watchdog's last look failed: " + Failures.describe(failed);
      failure = reason;
      if (!failureLogged) {
        failureLogged = true;
        Log.warn("Hangs may go unnoticed, since " + reason);
      }
    } catch (VirtualMachineError | LinkageError stillNoRoom) {
      failure = OUT_OF_MEMORY;
    }
  }

  /** The first half of a round. Returns whether any loop was probed. */
  boolean probe() {
    time.advance();
    return loops.probe();
  }

  boolean probesAreSent() {
    return loops.areSent();
  }

  /** The second half of a round. */
  void look() {
    List<Trouble> troubles = new ArrayList<>();
    Snapshot snapshot = snapshot(thorough.getAsBoolean());
    snapshot.gaps().forEach(this::noteGap);
    for (Hang hang : tracker.update(snapshot).active()) {
      troubles.add(new Trouble(hang, isFatal(hang)));
    }
    troubles.addAll(loops.withoutThread());
    troubles.addAll(heartbeats.check());
    if (troubles.size() > 1) {
      keepTheWorst(troubles);
    }
    ledger.record(troubles);
    if (captures != null && novelty.hasNew(troubles, time.now())) {
      captures.request(this);
    }
  }

  /** Leaves the best proven first. What fails health is the last to be dropped. */
  private void keepTheWorst(List<Trouble> troubles) {
    Comparator<Trouble> byProof =
        Comparator.comparing(trouble -> trouble.finding().kind());
    if (troubles.size() > MAX_TROUBLES) {
      troubles.sort(
          Comparator.comparing((Trouble trouble) -> !trouble.fatal()).thenComparing(byProof));
      troubles.subList(MAX_TROUBLES, troubles.size()).clear();
      noteGap("Faults beyond " + MAX_TROUBLES + " at a time; the worst come first.");
    }
    troubles.sort(byProof);
  }

  private void noteGap(String gap) {
    if (gaps.add(gap)) {
      Log.warn("The watchdog does not cover: " + gap);
    }
  }

  private boolean isFatal(Hang hang) {
    Kind kind = hang.finding().kind();
    return kind.isProven()
        || (kind == Kind.BLOCKED_LOOP && hang.age().compareTo(unhealthy) >= 0)
        || loops.isFatal(hang.finding());
  }

  private Snapshot snapshot(boolean complete) {
    synchronized (snapshots) {
      if (jvm == null) {
        jvm = new LiveJvm(sources);
      }
      return complete ? jvm.complete() : jvm.look();
    }
  }

  private Report complete(Report.Builder report) {
    ledger.addTo(report);
    gaps.forEach(report::notCovered);
    LockTable.addTo(report);
    reportExtras.accept(report);
    return report.build();
  }

  private void addTo(Readings readings) {
    loops.addTo(readings);
    heartbeats.addTo(readings);
    Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
    active().forEach(finding -> counts.merge(finding.kind(), 1, Integer::sum));
    counts.forEach((kind, count) -> readings.atLeast(Level.ACTIVE_FINDINGS, kind.id(), count));
  }

  private static int portOf(@Nullable Server running, String otherwise) {
    if (running == null) {
      throw new IllegalStateException(otherwise);
    }
    return running.port();
  }
}
