package dev.interlock.watchdog.internal.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.interlock.internal.Registration;
import dev.interlock.watchdog.internal.Crew;
import dev.interlock.watchdog.internal.Failures;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;

/** The JDK's HTTP server, on daemons, and deaf to foreign names while it is on loopback. */
public final class Server implements AutoCloseable {
  private static final int BACKLOG = 512;

  private final HttpServer http;
  private final Workers workers;
  private final Registration routes;

  private Server(HttpServer http, Workers workers, Registration routes) {
    this.http = http;
    this.workers = workers;
    this.routes = routes;
  }

  /**
   * Binds and serves.
   *
   * @param patience how long an exchange may take before a later one may end it
   * @param onClose is closed with the server
   */
  static Server start(
      InetSocketAddress address,
      Crew crew,
      Duration patience,
      HttpHandler handler,
      Registration onClose)
      throws IOException {
    Workers workers = new Workers(crew, patience);
    CompletableFuture<HttpServer> started = new CompletableFuture<>();
    // The server's own threads are daemons only if the thread that starts them is one.
    ExecutorService starter = crew.serial("http", 1);
    starter.execute(() -> {
      try {
        HttpServer http = HttpServer.create(address, BACKLOG);
        http.setExecutor(workers);
        http.createContext("/", exchange -> guard(address, exchange, handler));
        http.start();
        started.complete(http);
      } catch (IOException | RuntimeException | Error failure) {
        started.completeExceptionally(failure);
      }
    });
    starter.shutdown();
    try {
      return new Server(started.join(), workers, onClose);
    } catch (CompletionException failure) {
      IOException refusal = new BindException("The watchdog cannot serve on "
          + address.getHostString() + ":" + address.getPort() + ": " + failure.getMessage());
      refusal.initCause(failure.getCause());
      throw refusal;
    }
  }

  public int port() {
    return http.getAddress().getPort();
  }

  @Override
  public void close() {
    // An interrupted caller would make the JDK skip waiting for its dispatcher.
    boolean interrupted = Thread.interrupted();
    workers.stop();
    http.stop(0);
    routes.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static void guard(InetSocketAddress bound, HttpExchange exchange, HttpHandler handler)
      throws IOException {
    try (exchange) {
      List<String> hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
      if (bound.getAddress().isLoopbackAddress()
          && !hosts.stream().allMatch(Addresses::namesLoopback)) {
        Reply.failure(403, "This server is on loopback: call it localhost, 127.0.0.1 or [::1]")
            .send(exchange);
        return;
      }
      try {
        handler.handle(exchange);
      } catch (RuntimeException | Error failure) {
        Reply.failure(500, Failures.describe(failure)).send(exchange);
      }
    }
  }
}
