package dev.interlock.benchmarks.metrics;

import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.metrics.InterlockMeterBinder;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

/** What a fresh JVM pays to put the series into Micrometer, keep them and take them out. */
final class Binding {
  private Binding() {}

  /** Takes whether the series are Interlock's, and the number of locks. */
  public static void main(String[] arguments) throws Exception {
    boolean interlock = Boolean.parseBoolean(arguments[0]);
    int locks = Integer.parseInt(arguments[1]);
    Series.useLocks(locks);
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    InterlockMeterBinder binder = new InterlockMeterBinder();
    double before = Program.liveMegabytes();
    double binding = Stopwatch.seconds(
        interlock ? () -> binder.bindTo(registry) : () -> Series.register(registry, locks));
    Program.report("heap", Program.liveMegabytes() - before);
    Program.report(
        "seconds", binding + Stopwatch.seconds(interlock ? binder::close : registry::clear));
  }
}
