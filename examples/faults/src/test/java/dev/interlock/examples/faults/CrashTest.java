package dev.interlock.examples.faults;

import static dev.interlock.examples.faults.Node.ok;
import static dev.interlock.examples.faults.Node.send;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
  private static final int BATCH = 10_000;

  @Test
  void killedServiceRepeatsNoTimestampAndLosesNoNote(@TempDir Path directory) throws Exception {
    Path database = directory.resolve("timestamps.db");
    long issued = 0;
    for (int life = 0; life < 3; life++) {
      try (Daemon service = Daemon.example(database, "")) {
        URI batch = service.uri("/timestamp?count=" + BATCH);
        // One life ends within its first window, and the others just after raising the ceiling.
        for (int i = 0; i < (life == 1 ? 1 : 101); i++) {
          long first = Long.parseLong(ok(send("GET", batch)));
          assertThat(first).isGreaterThan(issued);
          issued = first + BATCH - 1;
        }
        for (int earlier = 0; earlier < life; earlier++) {
          assertThat(ok(send("GET", service.uri("/notes?like=kept&tenant=" + earlier))))
              .endsWith(" kept");
        }
        issued = Long.parseLong(ok(send("POST", service.uri("/notes?text=kept&tenant=" + life))));
      }
    }
  }
}
