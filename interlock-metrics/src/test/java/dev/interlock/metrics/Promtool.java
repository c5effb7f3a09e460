package dev.interlock.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs Prometheus's own checker, and expects it to succeed. */
final class Promtool {
  private Promtool() {}

  static void accepts(String input, String... arguments) throws Exception {
    Process promtool;
    try {
      promtool = new ProcessBuilder(
              Stream.concat(Stream.of("promtool"), Stream.of(arguments)).toList())
          .redirectErrorStream(true)
          .start();
    } catch (IOException absent) {
      assumeTrue(
          Boolean.parseBoolean(System.getenv("INTERLOCK_REQUIRE_TOOLS")),
          "promtool is not on the PATH");
      throw absent;
    }
    try (OutputStream in = promtool.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    assertThat(promtool.waitFor(120, TimeUnit.SECONDS)).as("promtool finished").isTrue();
    String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
    assertThat(promtool.exitValue()).as(output).isZero();
  }
}
