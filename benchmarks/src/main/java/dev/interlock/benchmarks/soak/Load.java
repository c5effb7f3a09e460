package dev.interlock.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.internal.Daemons;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** {@code wrk} for one life of the service. It passes on every answer that it gets. */
final class Load implements AutoCloseable {
  private static final int CONNECTIONS = 32;
  private static final String SCRIPT = """
      function response(status, headers, body)
        io.write(status == 200 and "=" .. body or "!\\n")
      end
      """;

  private final Path script = Files.writeString(Files.createTempFile("soak", ".lua"), SCRIPT);
  private final Timestamps timestamps;
  private final Process wrk;
  private final FutureTask<Boolean> reading = new FutureTask<>(this::read, true);

  Load(URI uri, Timestamps timestamps) throws IOException {
    this.timestamps = timestamps;
    wrk = new ProcessBuilder(
            "wrk", "-t1", "-c" + CONNECTIONS, "-d11h", "-s" + script, uri.toString())
        .redirectError(Redirect.INHERIT)
        .start();
    Daemons.factory("soak").newThread(reading).start();
  }

  /** Collects the last answers of a service that has been killed, and settles its life. */
  void finish() throws IOException, InterruptedException {
    if (!wrk.isAlive()) {
      throw new IOException("wrk ended early, with " + wrk.exitValue());
    }
    // Any other signal would lose the answers that it has yet to flush.
    new ProcessBuilder("sh", "-c", "kill -INT " + wrk.pid()).start().waitFor();
    try {
      reading.get(1, TimeUnit.MINUTES);
    } catch (ExecutionException | TimeoutException failed) {
      throw new IOException("wrk's answers could not be read", failed);
    }
    timestamps.endLife(CONNECTIONS);
  }

  private void read() {
    wrk.inputReader(UTF_8).lines().forEach(line -> {
      if (line.startsWith("=")) {
        timestamps.add(Long.parseLong(line.substring(1)));
      } else if (line.startsWith("!")) {
        timestamps.addRefusal();
      }
    });
  }

  @Override
  public void close() throws IOException {
    wrk.destroyForcibly();
    Files.delete(script);
  }
}
