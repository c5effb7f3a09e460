package dev.interlock.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.examples.faults.Fault;
import dev.interlock.testing.Child;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  @Test
  void showsEveryFaultCaughtEveryFixPassingAndTheHangExplained(@TempDir Path temporary)
      throws Exception {
    String output = Child.of("target/dist/bin/interlock", "demo")
        .environment(Map.of("INTERLOCK_OPTS", "-Djava.io.tmpdir=" + temporary))
        .output();

    assertThat(output)
        .startsWith("A timestamp service")
        .contains(Fault.ALL.stream().map(Fault::site).toList())
        .containsSubsequence(
            "health -> 200", "health -> 503", "blocked-loop", "engine", "health -> 200")
        .doesNotContain("WARNING", "SEVERE", "UNEXPECTED");
    assertThat(output.lines().filter(line -> line.contains("caught: "))).hasSameSizeAs(Fault.ALL);
    assertThat(output.lines().filter(line -> line.matches(" +fixed +passes")))
        .hasSameSizeAs(Fault.ALL);
    String report =
        output.lines().filter(line -> line.endsWith("report.html")).findAny().orElseThrow();
    assertThat(Path.of(report.replaceFirst(" +report +", "")))
        .content()
        .contains("SearchesOnTheLoop");
  }
}
