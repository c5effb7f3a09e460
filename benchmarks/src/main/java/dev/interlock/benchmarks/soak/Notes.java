package dev.interlock.benchmarks.soak;

import java.io.IOException;
import java.util.Optional;

/**
 * Writes notes, which takes the store's nested locks. Each names the one before as its parent, so
 * the service refuses it if a restart has lost a note that was acknowledged.
 */
final class Notes {
  private static final int PER_TENANT = 900;

  private int count;
  private String parent = "";

  /** Writes and searches once, and returns what was forgotten, if anything. */
  Optional<String> write(Service service, Timestamps timestamps)
      throws IOException, InterruptedException {
    String tenant = "/notes?tenant=t" + count / PER_TENANT;
    String stamp;
    try {
      stamp = service.call("POST", tenant + "&text=note" + count + parent);
    } catch (Service.Refusal refusal) {
      parent = "";
      return Optional.of(String.valueOf(refusal.getMessage()));
    }
    timestamps.add(Long.parseLong(stamp));
    count++;
    parent = count % PER_TENANT == 0 ? "" : "&parent=" + stamp;
    return service.call("GET", tenant + "&like=note").isEmpty()
        ? Optional.of("a search finds no note")
        : Optional.empty();
  }

  int count() {
    return count;
  }
}
