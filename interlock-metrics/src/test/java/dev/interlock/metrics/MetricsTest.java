package dev.interlock.metrics;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.interlock.internal.Registration;
import dev.interlock.internal.lock.Histogram;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.internal.lock.Mode;
import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.lock.RwLock;
import dev.interlock.metrics.internal.Level;
import dev.interlock.metrics.internal.Readings;
import dev.interlock.testing.Await;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MetricsTest {
  private static final Path MONITORING = Path.of("../monitoring");

  @Test
  void histogramsHaveTheDocumentedLabelsAndBuckets() {
    RwLock<String> index = RwLock.of("index", "");
    for (int i = 0; i < 3; i++) {
      index.read().close();
    }
    String labels = "{lock=\"index\",mode=\"read\",site=\"dev.interlock.metrics.MetricsTest"
        + ".histogramsHaveTheDocumentedLabelsAndBuckets\"";
    String text = scrape();
    assertThat(text).contains("interlock_lock_hold_seconds_count" + labels + "} 3\n");
    assertThat(matches("_wait_seconds_bucket" + Pattern.quote(labels) + ",le=\"([^\"]+)", text))
        .map(bound -> Double.valueOf(bound.replace("+Inf", "Infinity")))
        .containsExactly(
            0.0001,
            0.0005,
            0.001,
            0.005,
            0.01,
            0.025,
            0.05,
            0.1,
            0.25,
            0.5,
            1.0,
            2.5,
            5.0,
            10.0,
            30.0,
            60.0,
            Double.POSITIVE_INFINITY);
  }

  @Test
  void aWaitShowsWhileItLastsAndThenGoesToZero() throws Exception {
    Mutex<String> conn = Mutex.of("conn", "");
    CompletableFuture<Void> waiter;
    try (Guard<String> held = conn.lock()) {
      waiter = CompletableFuture.runAsync(() -> conn.lock().close());
      Await.until(() -> level(Level.OLDEST_WAIT, "conn") > 0);
      assertThat(level(Level.WAITERS, "conn")).isEqualTo(1);
      assertThat(level(Level.OLDEST_HOLD, "conn")).isPositive();
    }
    waiter.get(60, SECONDS);
    assertThat(scrape())
        .contains("interlock_lock_oldest_wait_seconds{lock=\"conn\"} 0.0\n")
        .contains("interlock_lock_oldest_hold_seconds{lock=\"conn\"} 0.0\n");
  }

  @Test
  void promtoolAcceptsTheOutputWhateverTheNames() throws Exception {
    try (Registration feed = Readings.feed(readings -> {
      for (String name : List.of("a\"} 1\nforged 2\\", "x\ud800", "x\ud801", "锁")) {
        readings.add(slowSeries(name));
        readings.atLeast(Level.LOOP_LAG, name, 1);
      }
    })) {
      String text = scrape();
      assertThat(text)
          .doesNotContain("\nforged")
          .containsOnlyOnce("wait_seconds_count{lock=\"x?\",mode=\"write\",site=\"a.B.c\"} 6");
      Promtool.accepts(text, "check", "metrics");
    }
  }

  @Test
  void promtoolPassesTheRulesTests() throws Exception {
    Promtool.accepts("", "test", "rules", MONITORING.resolve("alerts.test.yml").toString());
  }

  @Test
  void theRulesAndTheDashboardNameOnlyMetricsThatExist() throws Exception {
    PrometheusMeterRegistry micrometer = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    try (Registration feed = Readings.feed(readings -> {
          readings.add(slowSeries("slow"));
          readings.atLeast(Level.LOOP_LAG, "io", 1);
        });
        InterlockMeterBinder binder = new InterlockMeterBinder()) {
      binder.bindTo(micrometer);
      List<String> used = matches(
          "(interlock_[a-z_]+)",
          Files.readString(MONITORING.resolve("alerts.yml"))
              + Files.readString(MONITORING.resolve("dashboard.json")));
      assertThat(used).hasSizeGreaterThan(10);
      List<String> real =
          used.stream().filter(name -> !name.endsWith("_histogram")).toList();
      assertThat(matches("(?m)^(\\w+)", scrape())).containsAll(real);
      assertThat(matches("(?m)^(\\w+)", micrometer.scrape())).containsAll(real);
    }
  }

  @Test
  void aPrefixMustBeAName() {
    assertThat(new InterlockCollector("shop_").collect().get(0).getMetadata().getName())
        .matches("shop_[a-z].*");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new InterlockCollector("my shop"))
        .withMessageContaining("\"my shop\"");
  }

  /** Two waits of no time and one of 7 s. */
  static LockSeries slowSeries(String lock) {
    List<Long> counts = new ArrayList<>(Collections.nCopies(Histogram.BOUNDS.size() + 1, 0L));
    counts.set(0, 2L);
    counts.set(Histogram.BOUNDS.indexOf(10.0), 1L);
    Histogram.Values values = new Histogram.Values(counts, 7_000_000_000L, 7_000_000_000L);
    return new LockSeries(lock, "a.B.c", Mode.WRITE, values, values);
  }

  private static String scrape() {
    PrometheusRegistry registry = new PrometheusRegistry();
    registry.register(new InterlockCollector());
    return PrometheusTextFormatWriter.create().toDebugString(registry.scrape());
  }

  private static double level(Level level, String label) {
    return Readings.take().level(level).getOrDefault(label, 0.0);
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
