package dev.interlock.watchdog.internal.http;

import com.fasterxml.jackson.jr.ob.JSON;
import com.sun.net.httpserver.HttpExchange;
import dev.interlock.diagnosis.report.ReportHtml;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.internal.Log;
import dev.interlock.watchdog.internal.Crew;
import dev.interlock.watchdog.internal.Health;
import dev.interlock.watchdog.internal.Scrape;
import dev.interlock.watchdog.internal.Settings;
import dev.interlock.watchdog.internal.Watcher;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Health, findings, metrics and the live report. */
public final class WatchdogRoutes {
  private static final String JSON_TYPE = "application/json";
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Watcher watcher;
  private final String metricsPrefix;

  /**
   * Pages are made one at a time, so that a crowd of them cannot keep the watchdog from looking.
   */
  private final Semaphore pages = new Semaphore(1, true);

  private WatchdogRoutes(Watcher watcher, String metricsPrefix) {
    this.watcher = watcher;
    this.metricsPrefix = metricsPrefix;
  }

  public static Server serve(
      InetSocketAddress address, Settings settings, Watcher watcher, Crew crew) throws IOException {
    WatchdogRoutes routes = new WatchdogRoutes(watcher, settings.metricsPrefix);
    Server server = Server.start(
        address, crew, PATIENCE, exchange -> routes.answer(exchange).send(exchange), () -> {});
    if (settings.announce) {
      Log.write(
          Level.INFO, "The watchdog serves on " + address.getHostString() + ":" + server.port());
    }
    return server;
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod();
    if (!method.equals("GET") && !method.equals("HEAD")) {
      return Reply.onlyAllows("GET, HEAD");
    }
    return switch (exchange.getRequestURI().getPath()) {
      case "/v1/health" -> health();
      case "/v1/findings" ->
        Reply.of(200, JSON_TYPE, out -> ReportJson.write(watcher.report(), out));
      case "/metrics" ->
        Reply.of(200, Scrape.CONTENT_TYPE, out -> Scrape.write(metricsPrefix, out));
      case "/" -> page();
      default -> Reply.failure(404, "Try /, /v1/health, /v1/findings or /metrics");
    };
  }

  private Reply health() throws IOException {
    Health health = watcher.health();
    byte[] json = JSON.std
        .composeBytes()
        .startObject()
        .put("status", health.status())
        .put("reason", health.reason())
        .end()
        .finish();
    return Reply.of(health.isHung() ? 503 : 200, JSON_TYPE, out -> out.write(json));
  }

  private Reply page() throws IOException {
    try {
      pages.acquire();
    } catch (InterruptedException ended) {
      throw new IOException("the exchange was ended", ended);
    }
    try {
      return Reply.of(
          200,
          "text/html; charset=utf-8",
          out -> ReportHtml.write(watcher.reportWithStacks(), out));
    } finally {
      pages.release();
    }
  }
}
