package dev.interlock.cli.watch;

import dev.interlock.cli.BadInputException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Polls one URL, and tells a failing service from one that is starting and from a wrong URL. */
final class HealthCheck {
  private final Web web;
  private final URI url;
  private final Duration timeout;
  private final Instant startedBy;
  private boolean reached;
  private boolean served;

  /** Until {@code startedBy}, a service that has yet to listen is taken to be starting. */
  HealthCheck(Web web, URI url, Duration timeout, Instant startedBy) {
    this.web = web;
    this.url = url;
    this.timeout = timeout;
    this.startedBy = startedBy;
  }

  /** Returns what is wrong, if anything is. */
  Optional<String> poll() throws InterruptedException {
    try {
      int status = web.get(url, timeout).status();
      reached = true;
      if (status / 100 == 3 || status / 100 == 4) {
        requireServedBefore("it answers " + status);
      } else {
        served = true;
      }
      return status >= 500 ? Optional.of("status " + status) : Optional.empty();
    } catch (ConnectException refused) {
      boolean starting = !reached && Instant.now().isBefore(startedBy);
      return starting ? Optional.empty() : Optional.of("no connection");
    } catch (IOException failed) {
      if (failed.getCause() != null && failed.getCause().getCause() instanceof SSLException tls) {
        requireServedBefore(String.valueOf(tls.getMessage()));
      }
      reached = true;
      return Optional.of(String.valueOf(failed.getMessage()));
    }
  }

  /** Returns whether anything has ever listened at the URL. If not, it may be mistyped. */
  boolean wasReached() {
    return reached;
  }

  private void requireServedBefore(String problem) {
    if (!served) {
      throw new BadInputException(Web.shown(url) + " is no health check: " + problem);
    }
  }
}
