package dev.interlock.watchdog.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.interlock.internal.Registration;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.Control;
import dev.interlock.watchdog.internal.Crew;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/**
 * gofail's HTTP control of failpoints, and {@link GateRoutes} under {@code /gates}. Only PUT and
 * DELETE change anything, and a browser sends neither to another site unasked.
 */
public final class ControlRoutes {
  static final String METHODS = "GET, PUT, DELETE";
  private static final int MAX_BODY = 1 << 20;
  private static final Duration PATIENCE = GateRoutes.MAX_AWAIT.plusSeconds(30);
  private static final String COUNT = "/count";

  private final Control control = new Control();
  private final GateRoutes gates = new GateRoutes(control);

  private ControlRoutes() {}

  /** Serves, or throws {@link IllegalStateException} if points are off. */
  public static Server serve(InetSocketAddress address, Crew crew) throws IOException {
    ControlRoutes routes = new ControlRoutes();
    return Server.start(
        address, crew, new Workers(crew, PATIENCE), routes::handle, routes.control::close);
  }

  private void handle(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod();
    URI uri = exchange.getRequestURI();
    String name = uri.getPath().substring(1);
    byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY + 1);
    if (body.length > MAX_BODY) {
      Reply.failure(413, "A request may have up to " + MAX_BODY + " bytes").send(exchange);
    } else if (name.equals("gates") || name.startsWith("gates/")) {
      gates.answer(method, name.replaceFirst("gates/?", ""), uri.getQuery()).send(exchange);
    } else {
      try (Registration flushing = control.replying()) {
        failpoints(method, name, new String(body, UTF_8)).send(exchange);
      }
    }
  }

  private Reply failpoints(String method, String name, String body) {
    try {
      return switch (method) {
        case "GET" -> get(name);
        case "PUT" -> put(name, body);
        case "DELETE" -> control.remove(name) ? Reply.done() : notArmed(400, name);
        default -> Reply.onlyAllows(METHODS);
      };
    } catch (IllegalArgumentException bad) {
      return Reply.failure(400, String.valueOf(bad.getMessage()));
    }
  }

  private Reply get(String name) {
    if (name.isEmpty()) {
      return Reply.text(control.failpoints().entrySet().stream()
          .map(entry -> Text.printable(entry.getKey() + "=" + entry.getValue().strip()) + "\n")
          .collect(Collectors.joining()));
    }
    if (name.endsWith(COUNT)) {
      OptionalLong hits = control.hitCount(name.substring(0, name.length() - COUNT.length()));
      if (hits.isPresent()) {
        return Reply.text(Long.toString(hits.getAsLong()));
      }
    }
    return control.actions(name).map(chain -> Reply.text(chain + "\n")).orElse(notArmed(404, name));
  }

  private Reply put(String name, String body) {
    if (name.equalsIgnoreCase("failpoints")) {
      control.configureAll(body);
    } else {
      control.configure(name, body);
    }
    return Reply.done();
  }

  static Reply notArmed(int status, String name) {
    return Reply.failure(status, Text.quoted(name) + " is unknown or not armed");
  }
}
