package dev.interlock.benchmarks.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.internal.lock.Histogram;
import dev.interlock.metrics.InterlockCollector;
import dev.interlock.metrics.InterlockMeterBinder;
import dev.interlock.watchdog.Watchdog;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * From a registry to Prometheus's text, by each route, for Interlock's series and for plain ones.
 */
@State(Scope.Benchmark)
@Warmup(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class ScrapeBenchmark {
  /** One way to publish the series. */
  public enum Route {
    CLIENT,
    MICROMETER,
    HTTP
  }

  @Param
  Route route = Route.CLIENT;

  @Param({"true", "false"})
  boolean interlock;

  @Param({"20", "2000"})
  int locks;

  private final List<AutoCloseable> open = new ArrayList<>();
  private Callable<byte[]> scrape = () -> new byte[0];

  @Setup
  public void publish() throws Exception {
    scrape = interlock ? ofInterlock() : ofPeer();
    String last = Series.lock(locks - 1);
    long buckets = new String(scrape.call(), UTF_8)
        .lines()
        .filter(line -> line.contains(last) && line.contains("le=\""))
        .count();
    if (buckets != 2L * (Histogram.BOUNDS.size() + 1)) {
      throw new IllegalStateException("The scrape has " + buckets + " buckets of " + last);
    }
  }

  @TearDown
  public void close() throws Exception {
    for (AutoCloseable each : open) {
      each.close();
    }
  }

  @Benchmark
  public byte[] scrape() throws Exception {
    return scrape.call();
  }

  private Callable<byte[]> ofInterlock() throws IOException {
    Series.useLocks(locks);
    return switch (route) {
      case CLIENT -> {
        PrometheusRegistry registry = new PrometheusRegistry();
        registry.register(new InterlockCollector());
        yield () -> text(registry);
      }
      case MICROMETER -> {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new InterlockMeterBinder().bindTo(registry);
        yield () -> text(registry.getPrometheusRegistry());
      }
      case HTTP -> {
        Watchdog watchdog = Watchdog.builder().port(0).withoutBundles().start();
        open.add(watchdog);
        yield () -> get(watchdog.port());
      }
    };
  }

  private Callable<byte[]> ofPeer() throws IOException {
    if (route == Route.MICROMETER) {
      PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
      Series.register(registry, locks);
      return () -> text(registry.getPrometheusRegistry());
    }
    PrometheusRegistry registry = new PrometheusRegistry();
    Series.register(registry, locks);
    if (route == Route.CLIENT) {
      return () -> text(registry);
    }
    HTTPServer server = HTTPServer.builder()
        .inetAddress(InetAddress.getLoopbackAddress())
        .port(0)
        .registry(registry)
        .buildAndStart();
    open.add(server);
    return () -> get(server.getPort());
  }

  private static byte[] text(PrometheusRegistry registry) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, registry.scrape());
    return text.toByteArray();
  }

  private static byte[] get(int port) throws IOException {
    try (InputStream answer = URI.create("http://127.0.0.1:" + port + "/metrics")
        .toURL()
        .openConnection(Proxy.NO_PROXY)
        .getInputStream()) {
      return answer.readAllBytes();
    }
  }
}
