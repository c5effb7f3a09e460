package dev.interlock.agent.internal.explain;

import dev.interlock.agent.internal.track.Contention;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.internal.lock.Histogram;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.internal.lock.Mode;
import dev.interlock.metrics.internal.Readings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The histograms of the waits for the JDK's locks, by the lock's class, the method and the mode.
 */
public final class WaitTimes implements Contention.Listener {
  private static final int MAX_SERIES = 1000;

  /** Takes the place of the class and the method once there are too many series. */
  private static final String OTHER = "other";

  private final Sites sites;
  private final Histogram.Values noHolds = new Histogram().values();
  private final Map<String, Series> series = new ConcurrentHashMap<>();

  private record Series(String lock, String site, Mode mode, Histogram waits) {}

  /** Creates empty histograms. */
  public WaitTimes(Sites sites) {
    this.sites = sites;
  }

  @Override
  public void waited(Object synchronizer, boolean shared, int site, long nanos) {
    String className = synchronizer.getClass().getName();
    ResourceType type = Waits.parkedOn(className);
    StackTraceElement place = sites.place(site);
    if (place != null && (type == ResourceType.LOCK || type == ResourceType.STAMP)) {
      Mode unshared = className.contains("ReentrantLock") ? Mode.EXCLUSIVE : Mode.WRITE;
      add(
          Resource.of(type, className, ""),
          place.getClassName() + "." + place.getMethodName(),
          shared ? Mode.READ : unshared,
          nanos);
    }
  }

  /** Counts one wait. Threads of the host call this, so it uses no lambda. */
  void add(Resource lock, String site, Mode mode, long nanos) {
    Series known = series.get(key(label(lock), site, mode));
    if (known == null) {
      boolean room = series.size() < MAX_SERIES;
      Series made =
          new Series(room ? label(lock) : OTHER, room ? site : OTHER, mode, new Histogram());
      Series earlier = series.putIfAbsent(key(made.lock, made.site, mode), made);
      known = earlier != null ? earlier : made;
    }
    known.waits.add(nanos);
  }

  private static String key(String lock, String site, Mode mode) {
    return lock + " " + site + " " + mode;
  }

  /** Returns the name of a lock without its identity, which keeps the number of series small. */
  static String label(Resource lock) {
    int identity = lock.label().lastIndexOf('@');
    return identity < 0 ? lock.label() : lock.label().substring(0, identity);
  }

  /** Adds the histograms. No hold is timed, as that would slow every acquisition. */
  public void addTo(Readings readings) {
    for (Series each : series.values()) {
      readings.add(new LockSeries(each.lock, each.site, each.mode, each.waits.values(), noHolds));
    }
  }
}
