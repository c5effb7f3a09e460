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
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;

/** The JDK's HTTP server, on daemons, and deaf to foreign names while it is on loopback. */
public final class Server implements AutoCloseable {
  private static final int BACKLOG = 512;
  private static final long TIMER_END_MILLIS = 1000;

  private final HttpServer http;
  private final List<Thread> timers;
  private final Workers workers;
  private final Registration routes;

  private Server(HttpServer http, List<Thread> timers, Workers workers, Registration routes) {
    this.timers = timers;
    this.http = http;
    this.workers = workers;
    this.routes = routes;
  }

  /**
   * Binds and serves.
   *
   * @param onClose is closed with the server
   */
  static Server start(
      InetSocketAddress address,
      Crew crew,
      Workers workers,
      HttpHandler handler,
      Registration onClose)
      throws IOException {
    CompletableFuture<Server> started = new CompletableFuture<>();
    // The server's own threads are daemons only if the thread that starts them is one.
    ExecutorService starter = crew.serial("http", 1);
    starter.execute(() -> {
      try {
        requireFree(address);
        List<Thread> before = timersOfServers();
        HttpServer http = HttpServer.create(address, BACKLOG);
        List<Thread> timers = timersOfServers();
        timers.removeAll(before);
        http.setExecutor(workers);
        http.createContext("/", exchange -> guard(address, exchange, handler));
        http.start();
        started.complete(new Server(http, timers, workers, onClose));
      } catch (IOException | RuntimeException | Error failure) {
        started.completeExceptionally(failure);
      }
    });
    starter.shutdown();
    try {
      return started.join();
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
    try {
      for (Thread timer : timers) {
        timer.join(TIMER_END_MILLIS);
      }
    } catch (InterruptedException again) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** The JDK's server leaks its socket if it cannot bind, and a host may try again and again. */
  private static void requireFree(InetSocketAddress address) throws IOException {
    try (ServerSocketChannel trial = ServerSocketChannel.open()) {
      trial.socket().bind(address);
    }
  }

  /** The JDK's server tells its timers to end, but does not wait for them. */
  private static List<Thread> timersOfServers() {
    Thread[] threads = new Thread[2 * Thread.activeCount()];
    List<Thread> timers = new ArrayList<>();
    for (int left = Thread.enumerate(threads); left > 0; left--) {
      Thread thread = threads[left - 1];
      if (thread.getClass().getName().equals("java.util.TimerThread")
          && thread.getName().endsWith("timeout-task")) {
        timers.add(thread);
      }
    }
    return timers;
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
