package dev.interlock.metrics;

import dev.interlock.internal.Daemons;
import dev.interlock.metrics.internal.Meters;
import dev.interlock.metrics.internal.Names;
import dev.interlock.metrics.internal.Readings;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Publishes the metrics through Micrometer. In Spring Boot, declare one as a bean.
 *
 * <pre>{@code
 * new InterlockMeterBinder().bindTo(registry);
 * }</pre>
 *
 * <p>Locks and sites appear while the program runs, so a daemon reads them once a second and
 * registers the new ones, until the binder is closed.
 */
public final class InterlockMeterBinder implements MeterBinder, AutoCloseable {
  private final String prefix;
  private final List<Meters> bound = new CopyOnWriteArrayList<>();
  private final AtomicBoolean started = new AtomicBoolean();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, Daemons.factory("metrics"));

  /** Creates a binder whose meters begin with {@code interlock.}. */
  public InterlockMeterBinder() {
    this(Names.DEFAULT_PREFIX);
  }

  /**
   * Creates a binder whose meters begin with {@code prefix} and a dot.
   *
   * @throws IllegalArgumentException unless it is a letter, then letters, digits and underscores
   */
  public InterlockMeterBinder(String prefix) {
    this.prefix = Names.prefix(prefix);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    Meters meters = new Meters(prefix, registry);
    meters.update(Readings.take());
    bound.add(meters);
    if (started.compareAndSet(false, true)) {
      Object unused = timer.scheduleWithFixedDelay(this::refresh, 1, 1, TimeUnit.SECONDS);
    }
  }

  /** Brings every meter up to date now, as before a last push at shutdown. */
  public void refresh() {
    Readings readings = Readings.take();
    bound.forEach(meters -> meters.update(readings));
  }

  /** Stops the daemon and removes the meters, whose values would otherwise stand still. */
  @Override
  public void close() {
    timer.shutdownNow();
    bound.forEach(Meters::remove);
    bound.clear();
  }
}
