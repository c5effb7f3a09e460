package dev.interlock.watchdog.internal.http;

import dev.interlock.internal.Text;
import dev.interlock.internal.point.Control;
import dev.interlock.point.Gate;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Arms, awaits and releases gates over HTTP. */
final class GateRoutes {
  static final Duration MAX_AWAIT = Duration.ofMinutes(10);

  private final Control control;

  GateRoutes(Control control) {
    this.control = control;
  }

  /** Answers for {@code path}, which is what follows {@code /gates/}. */
  Reply answer(String method, String path, @Nullable String query) throws IOException {
    if (!method.equals("GET") && !method.equals("PUT") && !method.equals("DELETE")) {
      return Reply.onlyAllows(ControlRoutes.METHODS);
    }
    int slash = path.indexOf('/');
    String name = slash < 0 ? path : path.substring(0, slash);
    try {
      return switch (method + " " + path.substring(name.length())) {
        case "GET " -> name.isEmpty() ? list() : describe(name);
        case "PUT " -> arm(name);
        case "DELETE " -> control.disarm(name) ? Reply.done() : ControlRoutes.notArmed(404, name);
        case "GET /await" -> await(name, query);
        case "PUT /release-one" -> act(name, Gate::releaseOne);
        case "PUT /release-all" -> act(name, Gate::releaseAll);
        default -> Reply.failure(404, "Try GET await, PUT release-one or PUT release-all");
      };
    } catch (IllegalArgumentException bad) {
      return Reply.failure(400, String.valueOf(bad.getMessage()));
    } catch (IllegalStateException | AssertionError armedAlreadyOrNeverReached) {
      return Reply.failure(409, String.valueOf(armedAlreadyOrNeverReached.getMessage()));
    }
  }

  private Reply list() {
    return Reply.text(control.yieldPoints().stream()
        .map(name -> name + (control.gate(name).isPresent() ? "=armed\n" : "=\n"))
        .collect(Collectors.joining()));
  }

  private Reply arm(String name) {
    control.arm(name);
    return Reply.done();
  }

  private Reply describe(String name) {
    return control
        .gate(name)
        .map(gate -> Reply.text("arrivals=" + gate.arrivals() + "\nparked=" + gate.parked() + "\n"))
        .orElse(ControlRoutes.notArmed(404, name));
  }

  private Reply act(String name, Consumer<Gate> action) {
    Gate gate = control.gate(name).orElse(null);
    if (gate == null) {
      return ControlRoutes.notArmed(404, name);
    }
    action.accept(gate);
    return Reply.done();
  }

  private Reply await(String name, @Nullable String query) throws IOException {
    Map<String, Long> options = options(query);
    Duration timeout = Duration.ofMillis(options.getOrDefault("timeout", 5000L));
    if (timeout.compareTo(MAX_AWAIT) > 0) {
      throw new IllegalArgumentException("timeout may be up to " + MAX_AWAIT.toMillis() + " ms");
    }
    Gate gate = control.gate(name).orElse(null);
    try {
      if (gate != null) {
        gate.awaitArrival(options.getOrDefault("n", 1L), timeout);
      }
      return describe(name);
    } catch (AssertionError late) {
      return Reply.failure(504, String.valueOf(late.getMessage()));
    } catch (InterruptedException ended) {
      throw new IOException("the exchange was ended", ended);
    }
  }

  private static Map<String, Long> options(@Nullable String query) {
    Map<String, Long> options = new HashMap<>();
    for (String option : query == null || query.isEmpty() ? new String[0] : query.split("&", -1)) {
      if (!option.matches("(n|timeout)=\\d{1,18}")) {
        throw new IllegalArgumentException(
            "Expected n=NUMBER or timeout=MILLISECONDS, not " + Text.quoted(option));
      }
      int equals = option.indexOf('=');
      options.put(option.substring(0, equals), Long.parseLong(option.substring(equals + 1)));
    }
    return options;
  }
}
