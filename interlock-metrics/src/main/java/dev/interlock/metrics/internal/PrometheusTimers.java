package dev.interlock.metrics.internal;

import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Statistic;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.NamingConvention;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.registry.MetricType;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Label;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives real histograms to the Prometheus client behind a registry.
 *
 * <p>Each also has a meter, which Actuator lists, and whose id is what the registry's filters made
 * of its name and tags. That meter is no timer, since a timer would take the histogram's name.
 */
final class PrometheusTimers extends Timers {
  private final PrometheusMeterRegistry registry;

  /** By the name of their meters. */
  private final Map<String, Family> families = new HashMap<>();

  private PrometheusTimers(PrometheusMeterRegistry registry, String prefix, Tags commonTags) {
    super(registry, prefix, commonTags);
    this.registry = registry;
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
    Optional<Meter> added = registrar.add(Meter.builder(name, Meter.Type.OTHER, measurements)
        .description(sum.timing.help)
        .baseUnit("seconds")
        .tags(tags)::register);
    added
        .map(Meter::getId)
        .ifPresent(
            id -> families.computeIfAbsent(id.getName(), unused -> new Family(id, sum.timing)));
    return added;
  }

  @Override
  void update(Readings readings) {
    super.update(readings);
    families.values().forEach(Family::offer);
  }

  @Override
  void remove() {
    families.values().forEach(Family::withdraw);
    super.remove();
  }

  /**
   * The histograms of one name. It declares itself, so that the client refuses it while another
   * binder or a collector has the same series, which would fail every scrape.
   */
  @SuppressWarnings("deprecation") // The successor is unknown to all but the newest clients.
  private final class Family implements Collector {
    private final NamingConvention convention = registry.config().namingConvention();
    private final Meter.Id first;
    private final Timing timing;
    private boolean accepted;

    Family(Meter.Id first, Timing timing) {
      this.first = first;
      this.timing = timing;
    }

    void offer() {
      if (!accepted) {
        try {
          registry.getPrometheusRegistry().register(this);
          accepted = true;
        } catch (IllegalArgumentException | IllegalStateException taken) {
          registrar.warnOnce(taken);
        }
      }
    }

    void withdraw() {
      if (accepted) {
        registry.getPrometheusRegistry().unregister(this);
      }
    }

    @Override
    public MetricSnapshot collect() {
      HistogramSnapshot.Builder family =
          HistogramSnapshot.builder().name(getPrometheusName()).help(timing.help);
      sums.forEach((id, sum) -> {
        if (id.getName().equals(first.getName())) {
          family.dataPoint(DataPoints.histogram(labels(id, convention), sum.values()));
        }
      });
      return family.build();
    }

    @Override
    public String getPrometheusName() {
      return convention.name(first.getName(), Meter.Type.TIMER);
    }

    @Override
    public MetricType getMetricType() {
      return MetricType.HISTOGRAM;
    }

    @Override
    public Set<String> getLabelNames() {
      return labels(first, convention).stream().map(Label::getName).collect(Collectors.toSet());
    }
  }

  private static Labels labels(Meter.Id id, NamingConvention convention) {
    Labels.Builder labels = Labels.builder();
    for (Tag tag : id.getTagsAsIterable()) {
      labels.label(convention.tagKey(tag.getKey()), convention.tagValue(tag.getValue()));
    }
    return labels.build();
  }
}
