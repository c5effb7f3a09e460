package dev.interlock.watchdog.internal;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * The time for which the application could run, in nanoseconds. It moves at each look, by the gap
 * less the collector's pauses. A gap far above the interval means that the whole process stood
 * still, as under {@code SIGSTOP}. It counts for nothing, since the look after it may come before
 * any other thread has run again. Only if the next is late too does that count, as one interval, so
 * that hangs still age in a process that is starved of CPU.
 */
final class ActiveTime {
  private final LongSupplier nanoClock;
  private final LongSupplier gcMillis;
  private final long interval;
  private boolean started;
  private boolean wasLate;
  private long lastReading;
  private volatile long now;

  ActiveTime(Settings settings) {
    nanoClock = settings.nanoClock;
    gcMillis = settings.gcMillis;
    interval = settings.interval.toNanos();
  }

  long now() {
    return now;
  }

  /** Returns the most that can have passed since an earlier {@link #now}, between two looks. */
  long atMostSince(long then) {
    return now - then + interval;
  }

  /** Called by one thread at a time. */
  void advance() {
    long reading = nanoClock.getAsLong() - TimeUnit.MILLISECONDS.toNanos(gcMillis.getAsLong());
    long gap = started ? Math.max(0, reading - lastReading) : 0;
    started = true;
    lastReading = reading;
    boolean late = gap > 2 * interval;
    long before = now;
    now = before + (!late ? gap : wasLate ? interval : 0);
    wasLate = late;
  }

  static long gcPauseMillis() {
    long total = 0;
    for (GarbageCollectorMXBean collector : Collectors.PAUSING) {
      total += Math.max(0, collector.getCollectionTime());
    }
    return total;
  }

  /** Loaded at the first look, not at start-up. */
  private static final class Collectors {
    // ZGC and Shenandoah also report their concurrent work, as "Cycles".
    static final List<GarbageCollectorMXBean> PAUSING =
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> !collector.getName().endsWith("Cycles"))
            .toList();
  }
}
