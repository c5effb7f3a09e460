package dev.interlock.metrics.internal;

import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Statistic;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.NamingConvention;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;

/**
 * Gives real histograms to the Prometheus client behind a registry.
 *
 * <p>Each also has a meter, which Actuator lists, and whose id is what the registry's filters made
 * of its name and tags. That meter is no timer, since a timer would take the histogram's name.
 */
final class PrometheusTimers extends Timers {
  private final PrometheusMeterRegistry registry;
  private final MultiCollector collector = this::collect;

  private PrometheusTimers(PrometheusMeterRegistry registry, String prefix, Tags commonTags) {
    super(registry, prefix, commonTags);
    this.registry = registry;
    registry.getPrometheusRegistry().register(collector);
  }

  /** Its signature has no Prometheus type, so that its caller loads without them. */
  static Timers of(MeterRegistry registry, String prefix, Tags commonTags) {
    return new PrometheusTimers((PrometheusMeterRegistry) registry, prefix, commonTags);
  }

  @Override
  Optional<Meter> register(String name, Tags tags, Sum sum) {
    List<Measurement> measurements = List.of(
        new Measurement(() -> (double) sum.values().count(), Statistic.COUNT),
        new Measurement(() -> sum.values().sumNanos() / 1e9, Statistic.TOTAL_TIME));
    return registrar
        .add(Meter.builder(name, Meter.Type.OTHER, measurements)
            .description(sum.timing.help)
            .baseUnit("seconds")
            .tags(tags)::register)
        // Another binder's meter has its histogram already, and a second would fail the scrape.
        .filter(meter -> reads(meter, measurements) || sums.containsKey(meter.getId()));
  }

  @Override
  void remove() {
    registry.getPrometheusRegistry().unregister(collector);
    super.remove();
  }

  private MetricSnapshots collect() {
    NamingConvention convention = registry.config().namingConvention();
    Map<String, HistogramSnapshot.Builder> families = new HashMap<>();
    sums.forEach((id, sum) -> families
        .computeIfAbsent(
            convention.name(id.getName(), Meter.Type.TIMER),
            name -> HistogramSnapshot.builder().name(name).help(sum.timing.help))
        .dataPoint(DataPoints.histogram(labels(id, convention), sum.values())));
    MetricSnapshots.Builder all = MetricSnapshots.builder();
    families.values().forEach(family -> all.metricSnapshot(family.build()));
    return all.build();
  }

  private static boolean reads(Meter meter, List<Measurement> measurements) {
    return StreamSupport.stream(meter.measure().spliterator(), false)
        .anyMatch(measurements::contains);
  }

  private static Labels labels(Meter.Id id, NamingConvention convention) {
    Labels.Builder labels = Labels.builder();
    for (Tag tag : id.getTagsAsIterable()) {
      labels.label(convention.tagKey(tag.getKey()), convention.tagValue(tag.getValue()));
    }
    return labels.build();
  }
}
