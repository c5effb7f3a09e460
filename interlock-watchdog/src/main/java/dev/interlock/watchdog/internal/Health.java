package dev.interlock.watchdog.internal;

import java.util.Comparator;
import java.util.List;

/**
 * The answer at {@code /v1/health}.
 *
 * @param status {@code ok}, {@code degraded} or {@code hung}
 * @param reason empty if all is well
 */
public record Health(String status, String reason) {
  static final Health OK = new Health("ok", "");

  static Health degraded(String reason) {
    return new Health("degraded", reason);
  }

  /** Judges by the first fatal trouble, or else by the first. */
  static Health of(List<Trouble> troubles) {
    return troubles.stream()
        .min(Comparator.comparing(trouble -> !trouble.fatal()))
        .map(worst -> {
          String reason = worst.finding().kind().id() + ": " + worst.finding().summary();
          return worst.fatal() ? new Health("hung", reason) : degraded(reason);
        })
        .orElse(OK);
  }

  public boolean isHung() {
    return status.equals("hung");
  }
}
