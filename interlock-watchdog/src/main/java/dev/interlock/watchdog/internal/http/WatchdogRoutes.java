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
  private final Workers workers;

  /**
   * Large replies are made one at a time, so that a crowd of them takes one core and little heap.
   */
  private final Semaphore turn = new Semaphore(1, true);

  private WatchdogRoutes(Watcher watcher, String metricsPrefix, Workers workers) {
    this.workers = workers;
    this.watcher = watcher;
    this.metricsPrefix = metricsPrefix;
  }

  public static Server serve(
      InetSocketAddress address, Settings settings, Watcher watcher, Crew crew) throws IOException {
    Workers workers = new Workers(crew, PATIENCE);
    WatchdogRoutes routes = new WatchdogRoutes(watcher, settings.metricsPrefix, workers);
    Server server = Server.start(address, crew, workers, routes::handle, () -> {});
    if (settings.announce) {
      Log.write(
          Level.INFO, "The watchdog serves on " + address.getHostString() + ":" + server.port());
    }
    return server;
  }

  private void handle(HttpExchange exchange) throws IOException {
    Reply reply = answer(exchange);
    workers.holds(reply.size());
    reply.send(exchange);
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod();
    if (!method.equals("GET") && !method.equals("HEAD")) {
      return Reply.onlyAllows("GET, HEAD");
    }
    return switch (exchange.getRequestURI().getPath()) {
      case "/v1/health" -> health();
      case "/v1/findings" -> inTurn(JSON_TYPE, out -> ReportJson.write(watcher.report(), out));
      case "/metrics" ->
        Reply.of(200, Scrape.CONTENT_TYPE, out -> Scrape.write(metricsPrefix, out));
      case "/" ->
        inTurn(
            "text/html; charset=utf-8", out -> ReportHtml.write(watcher.reportWithStacks(), out));
      default -> Reply.failure(404, "Try /, /v1/health, /v1/findings or /metrics");
    };
  }

  private Reply health() throws IOException {
    workers.favour();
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

  private Reply inTurn(String type, Reply.Body body) throws IOException {
    try {
      turn.acquire();
    } catch (InterruptedException ended) {
      throw new IOException("the exchange was ended", ended);
    }
    try {
      return Reply.of(200, type, body);
    } finally {
      turn.release();
    }
  }
}
