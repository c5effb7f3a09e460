package dev.interlock.metrics;

import static dev.interlock.metrics.MetricsTest.slowSeries;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.interlock.internal.Registration;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.metrics.internal.Readings;
import dev.interlock.testing.Await;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BinderTest {
  private final PrometheusMeterRegistry prometheus =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
  private final MeterRegistry simple = new SimpleMeterRegistry();
  private final InterlockMeterBinder binder = new InterlockMeterBinder();
  private final Registration twoSites = Readings.feed(readings -> {
    LockSeries slow = slowSeries("slow");
    readings.add(slow);
    readings.add(new LockSeries("slow", "a.B.d", slow.mode(), slow.waits(), slow.holds()));
  });

  @AfterEach
  void stop() {
    binder.close();
    twoSites.close();
  }

  @Test
  void itFindsLaterLocksAndRemovesItsMetersWhenClosed() {
    MeterRegistry registry = new SimpleMeterRegistry();
    InterlockMeterBinder binder = new InterlockMeterBinder();
    binder.bindTo(registry);
    try (binder;
        Registration feed = Readings.feed(readings -> readings.add(slowSeries("later")))) {
      Await.until(
          () -> registry.find("interlock.lock.waiters").tag("lock", "later").gauge() != null);
      System.gc(); // The registry alone must not be what keeps a meter's state.
      assertThat(registry.get("interlock.lock.wait").tag("lock", "later").functionTimer())
          .satisfies(timer -> assertThat(timer.count()).isEqualTo(3))
          .satisfies(timer -> assertThat(timer.totalTime(SECONDS)).isEqualTo(7));
      assertThat(List.of("0.0001", "5", "10", "+Inf"))
          .map(bound -> registry
              .get("interlock.lock.wait.histogram")
              .tags("lock", "later", "le", bound)
              .gauge()
              .value())
          .containsExactly(2.0, 2.0, 3.0, 3.0);
    }
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void prometheusGetsRealHistogramsInEachFormat() {
    binder.bindTo(prometheus);
    for (String format : List.of("text/plain", "application/openmetrics-text")) {
      assertThat(prometheus.scrape(format))
          .contains("# TYPE interlock_lock_wait_seconds histogram")
          .contains("wait_seconds_bucket{lock=\"slow\",mode=\"write\",site=\"a.B.c\",le=\"5.0\"} 2")
          .contains("hold_seconds_sum{lock=\"slow\",mode=\"write\",site=\"a.B.c\"} 7.0")
          .doesNotContain("_histogram");
    }
    binder.close();
    assertThat(prometheus.scrape()).isEmpty();
  }

  @Test
  void eachMemberOfACompositeGetsItsOwnFormAndTheCommonTags() {
    CompositeMeterRegistry composite = new CompositeMeterRegistry().add(prometheus);
    composite.config().commonTags("app", "shop");
    prometheus.config().commonTags("zone.id", "a");
    binder.bindTo(composite);
    composite.add(simple);
    binder.refresh();

    assertThat(prometheus.scrape())
        .contains("wait_seconds_bucket{app=\"shop\",lock=\"slow\",mode=\"write\",site=\"a.B.c\","
            + "zone_id=\"a\",le=\"+Inf\"} 3");
    assertThat(simple
            .get("interlock.lock.wait")
            .tags("app", "shop", "site", "a.B.c", "lock", "slow")
            .functionTimer()
            .count())
        .isEqualTo(3);
  }

  @Test
  void seriesThatAFilterMergesAreAddedUp() {
    for (MeterRegistry registry : List.of(prometheus, simple)) {
      registry.config().meterFilter(MeterFilter.ignoreTags("site"));
      binder.bindTo(registry);
    }

    assertThat(simple
            .get("interlock.lock.wait")
            .tag("lock", "slow")
            .functionTimer()
            .count())
        .isEqualTo(6);
    assertThat(simple
            .get("interlock.lock.wait.histogram")
            .tags("lock", "slow", "le", "5")
            .gauge()
            .value())
        .isEqualTo(4);
    assertThat(prometheus.scrape()).contains("wait_seconds_count{lock=\"slow\",mode=\"write\"} 6");
  }

  @Test
  void aDeniedTimerHasNoHistogram() {
    prometheus.config().meterFilter(MeterFilter.denyNameStartsWith("interlock.lock.hold"));
    binder.bindTo(prometheus);
    assertThat(prometheus.scrape())
        .contains("lock_wait_seconds_bucket")
        .doesNotContain("lock_hold");
  }

  @Test
  void bindingAgainRepeatsNoSeries() {
    try (InterlockMeterBinder second = new InterlockMeterBinder()) {
      binder.bindTo(prometheus);
      binder.bindTo(prometheus);
      second.bindTo(prometheus);
      assertThat(prometheus.scrape())
          .containsOnlyOnce("wait_seconds_count{lock=\"slow\",mode=\"write\",site=\"a.B.c\"} 3");
    }
  }

  @Test
  void aClosedRegistryLeavesNothingInItsPrometheusClient() {
    binder.bindTo(prometheus);
    prometheus.close();
    binder.refresh();
    assertThat(prometheus.getPrometheusRegistry().scrape().size()).isZero();
  }

  @Test
  void oneFailedRefreshIsNotTheLast() {
    binder.bindTo(simple);
    AtomicInteger refreshes = new AtomicInteger();
    try (Registration feed = Readings.feed(readings -> {
      if (refreshes.incrementAndGet() == 1) {
        throw new OutOfMemoryError("for a moment");
      }
      readings.add(slowSeries("afterwards"));
    })) {
      Await.until(
          () -> simple.find("interlock.lock.wait").tag("lock", "afterwards").meter() != null);
    }
  }

  @Test
  void aClosedBinderRefusesARegistryAndLeavesItEmpty() {
    binder.close();
    assertThatIllegalStateException().isThrownBy(() -> binder.bindTo(simple));
    assertThat(simple.getMeters()).isEmpty();
  }
}
