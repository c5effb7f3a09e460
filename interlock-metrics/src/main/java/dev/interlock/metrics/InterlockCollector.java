package dev.interlock.metrics;

import dev.interlock.finding.Findings;
import dev.interlock.finding.Kind;
import dev.interlock.metrics.internal.DataPoints;
import dev.interlock.metrics.internal.Level;
import dev.interlock.metrics.internal.Names;
import dev.interlock.metrics.internal.Readings;
import dev.interlock.metrics.internal.Timing;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricFamilyDescriptor;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Publishes the metrics through the Prometheus client. A scrape waits for no lock of the
 * application.
 *
 * <pre>{@code
 * PrometheusRegistry.defaultRegistry.register(new InterlockCollector());
 * }</pre>
 *
 * <p>It keeps no state, so any number of registries may have one. A registry refuses a second of
 * the same prefix.
 */
public final class InterlockCollector implements MultiCollector {
  private final String prefix;

  /** Creates a collector whose metrics begin with {@code interlock_}. */
  public InterlockCollector() {
    this(Names.DEFAULT_PREFIX);
  }

  /**
   * Creates a collector whose metrics begin with {@code prefix} and an underscore.
   *
   * @throws IllegalArgumentException unless it is a letter, then letters, digits and underscores
   */
  public InterlockCollector(String prefix) {
    this.prefix = Names.prefix(prefix);
  }

  @Override
  public MetricSnapshots collect() {
    Readings readings = Readings.take();
    List<MetricSnapshot> all = new ArrayList<>();
    for (Timing timing : Timing.values()) {
      all.add(histogram(timing, readings));
    }
    for (Level level : Level.values()) {
      all.add(gauge(level, readings));
    }
    all.add(findings());
    return new MetricSnapshots(all);
  }

  /** Lets a registry refuse a second collector, which would fail every scrape. */
  @Override
  public List<MetricFamilyDescriptor> getMetricFamilyDescriptors() {
    List<MetricFamilyDescriptor> all = new ArrayList<>();
    for (Timing timing : Timing.values()) {
      all.add(MetricFamilyDescriptor.histogram(name(timing))
          .help(timing.help)
          .labelNames("lock", "mode", "site")
          .build());
    }
    for (Level level : Level.values()) {
      all.add(MetricFamilyDescriptor.gauge(name(level))
          .help(level.help)
          .labelName(level.label)
          .build());
    }
    all.add(MetricFamilyDescriptor.counter(name(Names.FINDINGS))
        .help(Names.FINDINGS_HELP)
        .labelName("kind")
        .build());
    return all;
  }

  /** Does the same for older clients. */
  @Override
  @SuppressWarnings("deprecation")
  public List<String> getPrometheusNames() {
    List<String> all = new ArrayList<>(List.of(name(Names.FINDINGS)));
    Stream.of(Timing.values()).map(this::name).forEach(all::add);
    Stream.of(Level.values()).map(this::name).forEach(all::add);
    return all;
  }

  private MetricSnapshot histogram(Timing timing, Readings readings) {
    HistogramSnapshot.Builder histogram =
        HistogramSnapshot.builder().name(name(timing)).unit(Unit.SECONDS).help(timing.help);
    readings
        .seriesByLabels()
        .forEach((key, series) -> histogram.dataPoint(DataPoints.histogram(
            Labels.of("lock", key.lock(), "mode", key.mode().id(), "site", key.site()),
            timing.of(series))));
    return histogram.build();
  }

  private MetricSnapshot gauge(Level level, Readings readings) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name(level)).help(level.help);
    if (level.inSeconds) {
      gauge.unit(Unit.SECONDS);
    }
    readings
        .level(level)
        .forEach((label, value) -> gauge.dataPoint(GaugeDataPointSnapshot.builder()
            .labels(Labels.of(level.label, label))
            .value(value)
            .build()));
    return gauge.build();
  }

  private MetricSnapshot findings() {
    CounterSnapshot.Builder counter =
        CounterSnapshot.builder().name(name(Names.FINDINGS)).help(Names.FINDINGS_HELP);
    for (Kind kind : Kind.values()) {
      counter.dataPoint(CounterDataPointSnapshot.builder()
          .labels(Labels.of("kind", kind.id()))
          .value((double) Findings.count(kind))
          .build());
    }
    return counter.build();
  }

  private String name(Timing timing) {
    return name(timing.id + ".seconds");
  }

  private String name(Level level) {
    return name(level.inSeconds ? level.id + ".seconds" : level.id);
  }

  private String name(String dotted) {
    return prefix + "_" + dotted.replace('.', '_');
  }
}
