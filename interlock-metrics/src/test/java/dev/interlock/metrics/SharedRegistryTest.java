package dev.interlock.metrics;

import static dev.interlock.metrics.MetricsTest.slowSeries;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.interlock.internal.Registration;
import dev.interlock.metrics.internal.Readings;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two binders or collectors that meet in one registry. */
class SharedRegistryTest {
  private final PrometheusMeterRegistry prometheus =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final PrometheusRegistry client = prometheus.getPrometheusRegistry();
  private final List<InterlockMeterBinder> binders =
      List.of(new InterlockMeterBinder(), new InterlockMeterBinder());
  private final AtomicInteger copies = new AtomicInteger(1);
  private final Registration feed = Readings.feed(readings -> {
    for (int i = copies.get(); i > 0; i--) {
      readings.add(slowSeries("shared"));
    }
  });

  @AfterEach
  void stop() {
    binders.forEach(InterlockMeterBinder::close);
    feed.close();
  }

  @ParameterizedTest
  @CsvSource({"0, false", "1, false", "0, true", "1, true"})
  void theMetersLastUntilBothBindersAreClosed(int closed, boolean throughComposite) {
    MeterRegistry simple = new SimpleMeterRegistry();
    for (MeterRegistry registry : List.of(prometheus, simple)) {
      binders.get(0).bindTo(registry);
      binders
          .get(1)
          .bindTo(throughComposite ? new CompositeMeterRegistry().add(registry) : registry);
    }
    assertScrapesOnce(3);

    binders.get(closed).close();
    assertScrapesOnce(3);
    copies.set(2);
    binders.get(1 - closed).refresh();
    assertScrapesOnce(6);
    assertThat(simple
            .get("interlock.lock.wait")
            .tag("lock", "shared")
            .functionTimer()
            .count())
        .isEqualTo(6);

    binders.get(1 - closed).close();
    assertThat(prometheus.scrape()).isEmpty();
    assertThat(simple.getMeters()).isEmpty();
  }

  @Test
  void aSecondCollectorIsRefusedUnlessItHasItsOwnPrefixOrRegistry() {
    client.register(new InterlockCollector());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> client.register(new InterlockCollector()))
        .withMessageContaining("interlock_");
    client.register(new InterlockCollector("other"));
    PrometheusRegistry another = new PrometheusRegistry();
    another.register(new InterlockCollector());
    another.clear();
    assertScrapesOnce(3);
  }

  @Test
  void aCollectorAfterABinderIsRefused() {
    binders.get(0).bindTo(prometheus);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> client.register(new InterlockCollector()));
    assertScrapesOnce(3);
  }

  @Test
  void aBinderAfterACollectorLeavesTheSeriesToIt() {
    client.register(new InterlockCollector());
    binders.get(0).bindTo(prometheus);
    assertScrapesOnce(3);
    binders.get(0).close();
    assertScrapesOnce(3);
  }

  private void assertScrapesOnce(int count) {
    assertThat(prometheus.scrape())
        .containsOnlyOnce("interlock_lock_wait_seconds_count{lock=\"shared\",mode=\"write\","
            + "site=\"a.B.c\"} " + count + "\n")
        .containsOnlyOnce("interlock_lock_waiters{lock=\"shared\"}")
        .containsOnlyOnce("interlock_findings_total{kind=\"deadlock\"}");
  }
}
