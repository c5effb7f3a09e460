package dev.interlock.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Status;
import dev.interlock.testing.Child;
import dev.interlock.testing.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunIT {
  private static final String GUEST = "\"$JAVA\" -cp \"$CLASSES\" " + Guest.class.getName();

  @TempDir
  Path folder;

  private Process process;
  private String theirs = "-Dtheirs=kept";
  private String launcher = "target/dist/bin/interlock";
  private List<String> prefix = List.of();

  @AfterEach
  void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  @Test
  void passesOnInputOutputOptionsAndTheExitCode() throws Exception {
    start(GUEST + " echo");
    process.getOutputStream().write("hello ".getBytes(StandardCharsets.UTF_8));
    process.getOutputStream().close();

    assertThat(process.getInputStream()).hasContent("hello kept");
    assertThat(exitCode()).isEqualTo(7);
    assertThat(findings()).isEmpty();
  }

  @Test
  void mergesTheJvmsAndStopsAtAHang() throws Exception {
    start(
        GUEST + " impossible; " + GUEST + " impossible; " + GUEST + " hang; echo on",
        "--stop-on-hang");

    assertThat(process.getInputStream()).as("closed by every process").isEmpty();
    assertThat(exitCode()).isEqualTo(3);
    assertThat(findings())
        .extracting(Finding::status)
        .containsExactlyInAnyOrder(Status.PREDICTED, Status.OCCURRED);
  }

  @ParameterizedTest
  @CsvSource({"HUP,129", "INT,130", "TERM,143"})
  void passesOnASignalAndStillReports(String signal, int code) throws Exception {
    // With no terminal, and whatever signals this JVM was told to ignore.
    prefix = List.of(Programs.require("setsid"), "env", "--default-signal");
    start("exec " + GUEST + " serve");
    BufferedReader output = process.inputReader();
    assertThat(output.readLine()).isEqualTo("ready");

    Child.of("sh", "-c", "kill -s " + signal + " " + process.pid()).run();

    assertThat(output.readLine()).isEqualTo("clean end");
    assertThat(exitCode()).isEqualTo(code);
    assertThat(findings()).hasSize(1);
  }

  @Test
  void keepsWhatAKilledJvmHadFound() throws Exception {
    String saved = "grep -qs deadlock \"${JAVA_TOOL_OPTIONS##*run=}\"/*.report";
    start(GUEST + " serve & until " + saved + "; do sleep 0.1; done; kill -9 $!");

    assertThat(exitCode()).isEqualTo(3);
    assertThat(findings()).hasSize(1);
  }

  @Test
  void confirmsACycleThatCanClose() throws Exception {
    // Only the rerun has the second thread go ahead, so the first run can never hang.
    start(
        "case $JAVA_TOOL_OPTIONS in *confirm*) m=latent;; *) m=impossible;; esac; " + GUEST + " $m",
        "--confirm");

    assertThat(exitCode()).isEqualTo(3);
    assertThat(findings()).singleElement().satisfies(finding -> {
      assertThat(finding.status()).isEqualTo(Status.CONFIRMED);
      assertThat(finding.summary()).contains("\"late\" waits for monitor");
    });
  }

  @Test
  void confirmsInStagesWhereAHeldThreadIsInTheWay() throws Exception {
    start(
        "case $JAVA_TOOL_OPTIONS in *staged=false*) exit;; *staged=true*) m=detour;;"
            + " *) m=impossible;; esac; " + GUEST + " $m",
        "--confirm");

    assertThat(exitCode()).isEqualTo(3);
    assertThat(findings()).extracting(Finding::status).containsExactly(Status.CONFIRMED);
  }

  @Test
  void worksFromAnOddPathAndKeepsQuotedOptions() throws Exception {
    Path home = folder.resolve("it's \"a=b\", c");
    Child.of("cp", "-R", "target/dist", home.toString()).run();
    launcher = home.resolve("bin/interlock").toString();
    theirs = "-Dtheirs='two \"words\"'";
    start(GUEST + " echo </dev/null");

    assertThat(process.getInputStream()).hasContent("two \"words\"");
    assertThat(exitCode()).isEqualTo(7);
    assertThat(folder.resolve("findings.json")).exists();
  }

  @Test
  void aFindingThatCouldNotBeSavedIsNoCleanResult() throws Exception {
    // No file may grow, as on a full disk. Output goes to a pipe, which the limit spares.
    start("ulimit -f 0; " + GUEST + " impossible 2>&1");

    assertThat(exitCode()).isEqualTo(2);
    assertThat(folder.resolve("errors")).content().contains("could not save");
  }

  @Test
  void leavesACycleThatCanNotClosePredicted() throws Exception {
    start(GUEST + " impossible", "--confirm");

    assertThat(exitCode()).isEqualTo(3);
    assertThat(findings()).extracting(Finding::status).containsExactly(Status.PREDICTED);
  }

  @Test
  void aBaselineAcceptsAKnownFinding() throws Exception {
    String baseline = "--baseline=" + folder.resolve("known.txt");
    start(GUEST + " impossible", baseline, "--update-baseline");
    assertThat(exitCode()).isZero();
    assertThat(folder.resolve("known.txt")).content().contains("Guest.nest");

    Path runs = folder.resolve("runs");
    start("echo once >> '" + runs + "'; " + GUEST + " impossible", baseline, "--confirm");
    assertThat(exitCode()).isZero();
    assertThat(runs).hasContent("once");
  }

  @Test
  void aCommandWithNoJvmIsAnError() throws Exception {
    start("true");

    assertThat(exitCode()).isEqualTo(2);
    assertThat(folder.resolve("errors")).content().contains("no JVM loaded the agent");
  }

  private void start(String script, String... flags) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.addAll(List.of(launcher, "run", "--out", folder.toString()));
    command.addAll(List.of(flags));
    command.addAll(List.of("--", "sh", "-c", script));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(folder.resolve("errors").toFile());
    builder.environment().put("JAVA_TOOL_OPTIONS", theirs);
    builder.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    builder
        .environment()
        .put("CLASSES", Path.of("target/test-classes").toAbsolutePath().toString());
    process = builder.start();
  }

  private int exitCode() throws IOException, InterruptedException {
    boolean ended = process.waitFor(150, TimeUnit.SECONDS);
    assertThat(ended).as(Files.readString(folder.resolve("errors"))).isTrue();
    return process.exitValue();
  }

  private List<Finding> findings() throws IOException {
    return ReportJson.read(folder.resolve("findings.json")).findings();
  }
}
