package dev.interlock.metrics.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.finding.Kind;
import dev.interlock.internal.Registration;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.internal.lock.Mode;
import dev.interlock.internal.lock.ThreadLocks;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The figures of this process at one moment: those of its locks, and whatever the feeds add. */
public final class Readings {
  private static final List<Consumer<Readings>> FEEDS = new CopyOnWriteArrayList<>();

  /** The labels of a pair of histograms. */
  public record Key(String lock, String site, Mode mode) {}

  private final Map<Key, LockSeries> series = new LinkedHashMap<>();
  private final Map<Level, Map<String, Double>> levels = new EnumMap<>(Level.class);

  private Readings() {}

  /** Lets {@code feed} add to every reading, on any thread. It must neither block nor throw. */
  public static Registration feed(Consumer<Readings> feed) {
    FEEDS.add(feed);
    return () -> FEEDS.remove(feed);
  }

  /** Reads everything, without waiting for any lock of the application. */
  public static Readings take() {
    Readings readings = new Readings();
    LockInspector.series().forEach(readings::add);
    List<ThreadLocks> threads = LockInspector.threads();
    long now = System.nanoTime();
    for (ThreadLocks thread : threads) {
      thread.holds().forEach(held -> readings.holding(held.lock(), now - held.since()));
      ThreadLocks.Wanted wait = thread.waiting();
      if (wait != null) {
        readings.waiting(wait.lock(), now - wait.since());
      }
    }
    for (Kind kind : Kind.values()) {
      if (kind.isHang() || kind == Kind.LONG_HOLD || kind == Kind.BLOCKED_LOOP) {
        readings.atLeast(Level.ACTIVE_FINDINGS, kind.id(), 0);
      }
    }
    FEEDS.forEach(feed -> feed.accept(readings));
    return readings;
  }

  /** Adds a pair of histograms, to any other with the same labels. */
  public void add(LockSeries more) {
    Key key = new Key(label(more.lock()), label(more.site()), more.mode());
    series.merge(key, more, LockSeries::plus);
    for (Level level : List.of(Level.OLDEST_WAIT, Level.OLDEST_HOLD, Level.WAITERS)) {
      level(level).putIfAbsent(key.lock, 0.0);
    }
  }

  /** Adds a wait in progress. */
  public void waiting(String lock, long ageNanos) {
    atLeast(Level.OLDEST_WAIT, lock, ageNanos / 1e9);
    level(Level.WAITERS).merge(label(lock), 1.0, Double::sum);
  }

  /** Adds a hold in progress. */
  public void holding(String lock, long ageNanos) {
    atLeast(Level.OLDEST_HOLD, lock, ageNanos / 1e9);
  }

  /** Raises a gauge to {@code value}. */
  public void atLeast(Level level, String label, double value) {
    level(level).merge(label(label), Math.max(value, 0), Math::max);
  }

  /** Returns a gauge's value for each value of its label. */
  public Map<String, Double> level(Level level) {
    return levels.computeIfAbsent(level, unused -> new HashMap<>());
  }

  public Map<Key, LockSeries> seriesByLabels() {
    return series;
  }

  public Collection<LockSeries> series() {
    return series.values();
  }

  /** Names that differ only in what UTF-8 cannot carry must be one series, or a scrape fails. */
  private static String label(String text) {
    return new String(text.getBytes(UTF_8), UTF_8);
  }
}
