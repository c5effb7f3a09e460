package dev.interlock.metrics;

import dev.interlock.internal.Daemons;
import dev.interlock.internal.Log;
import dev.interlock.metrics.internal.Binding;
import dev.interlock.metrics.internal.Names;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Publishes the metrics through Micrometer. In Spring Boot, declare one as a bean.
 *
 * <pre>{@code
 * new InterlockMeterBinder().bindTo(registry);
 * }</pre>
 *
 * <p>Locks and sites appear while the program runs, so a daemon reads them once a second and
 * registers the new ones, until the binder is closed. In a Prometheus registry, the wait and hold
 * times are real histograms. Binders may share a registry: its meters last until all are closed.
 */
public final class InterlockMeterBinder implements MeterBinder, AutoCloseable {
  private final String prefix;
  private final Map<MeterRegistry, Binding> bound = new HashMap<>();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, Daemons.factory("metrics"));
  private boolean started;
  private boolean warned;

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

  /**
   * Registers the meters, unless this binder has done so there already.
   *
   * @throws IllegalStateException if the binder is closed
   */
  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    if (timer.isShutdown()) {
      throw new IllegalStateException("This binder is closed; make a new one");
    }
    Binding.refresh(
        List.of(bound.computeIfAbsent(registry, unused -> Binding.join(prefix, registry))));
    if (!started) {
      started = true;
      Object unused = timer.scheduleWithFixedDelay(this::refreshOrWarn, 1, 1, TimeUnit.SECONDS);
    }
  }

  /** Brings every meter up to date now, as before a last push at shutdown. */
  public synchronized void refresh() {
    for (Iterator<Map.Entry<MeterRegistry, Binding>> all = bound.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<MeterRegistry, Binding> next = all.next();
      if (next.getKey().isClosed()) {
        all.remove();
        Binding.leave(next.getValue()); // The Prometheus client behind it may outlive it.
      }
    }
    Binding.refresh(bound.values());
  }

  /** A scheduled task that throws is never run again, and every value would stand still. */
  private void refreshOrWarn() {
    try {
      refresh();
    } catch (RuntimeException | VirtualMachineError failure) {
      if (!warned) {
        warned = true;
        Log.warn("The meters could not be refreshed, and will be tried again: " + failure);
      }
    }
  }

  /** Stops the daemon, and removes the meters that no other binder keeps up to date. */
  @Override
  public synchronized void close() {
    timer.shutdownNow();
    bound.values().forEach(Binding::leave);
    bound.clear();
  }
}
