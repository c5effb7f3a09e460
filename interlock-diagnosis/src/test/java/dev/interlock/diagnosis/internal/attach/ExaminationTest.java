package dev.interlock.diagnosis.internal.attach;

import static dev.interlock.diagnosis.Scene.names;
import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.lock.Guard;
import dev.interlock.lock.RwLock;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExaminationTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private Process process;

  @AfterEach
  void endProcess() {
    if (process != null) {
      process.destroyForcibly();
    }
  }

  private void start(String scene, String... flags) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(Child.javaProgram(), "-XX:TieredStopAtLevel=1", "-cp"));
    command.add(Path.of(
            Patient.class.getProtectionDomain().getCodeSource().getLocation().toURI())
        .toString());
    command.addAll(List.of(flags));
    command.addAll(List.of(Patient.class.getName(), scene));
    process = new ProcessBuilder(command)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
    assertThat(answer()).isEqualTo("ready");
  }

  private String answer() throws IOException {
    return process.inputReader(StandardCharsets.UTF_8).readLine();
  }

  private Report examine(boolean probe) throws Exception {
    return Examination.of(Target.of(process.pid(), TIMEOUT), Duration.ofMillis(200), probe);
  }

  private static List<String> verdicts(Report report) {
    return report.findings().stream()
        .map(finding ->
            finding.kind().id() + " " + names(finding).stream().sorted().toList())
        .toList();
  }

  @Test
  void theProbeSeesOwnersThatNoDumpShows() throws Exception {
    start("hung");

    Report report = examine(true);

    assertThat(report.notCovered()).isEmpty();
    assertThat(verdicts(report))
        .containsExactlyInAnyOrder(
            "deadlock [lock0, lock1]",
            "deadlock [upgrader]",
            "deadlock [loader, requester]",
            "deadlock [awaiter, signaller]",
            "deadlock [alpha, beta]",
            "starvation [nested]",
            "starvation [stage]",
            "stall [latched]");
  }

  @Test
  void theProbeNamesInterlocksLocksAndTheirReaders() throws Exception {
    process = new ProcessBuilder(Child.javaCommand(UsesInterlock.class, "-XX:TieredStopAtLevel=1"))
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
    assertThat(answer()).isEqualTo("ready");

    Report report = examine(true);

    assertThat(verdicts(report)).containsExactly("deadlock [main, writer]");
    assertThat(report.findings().get(0).toString())
        .contains("waits for lock \"index\", held for reading by \"main\"")
        .doesNotContain("RawLock@", "Interlock lock@", "LambdaForm");
  }

  /** A reader joins a thread that wants to write. */
  static final class UsesInterlock {
    public static void main(String[] arguments) throws InterruptedException {
      RwLock<String> index = RwLock.of("index", "ready");
      Thread writer = new Thread(() -> index.runWrite(text -> {}), "writer");
      try (Guard<String> reading = index.read()) {
        writer.start();
        while (writer.getState() != Thread.State.WAITING) {
          LockSupport.parkNanos(2_000_000);
        }
        System.out.println(reading.get());
        writer.join();
      }
    }

    private UsesInterlock() {}
  }

  @Test
  void namesSurviveALocaleWithoutThem() throws Exception {
    start("idle");
    assertThat(Child.java(Dumps.class)
            .arguments(Long.toString(process.pid()))
            .environment(Map.of("LC_ALL", "C", "_JAVA_OPTIONS", "-Xss1m"))
            .output())
        .endsWith("true true");
  }

  static final class Dumps {
    public static void main(String[] arguments) throws IOException {
      String dump = Target.of(Long.parseLong(arguments[0]), TIMEOUT).threadDump(false);
      System.out.print(dump.contains("\"支払い\"") + " " + !dump.startsWith(arguments[0] + ":"));
    }

    private Dumps() {}
  }

  @Test
  void withoutTheProbeItSaysWhatItCannotKnow() throws Exception {
    start("hung");

    Report report = examine(false);

    assertThat(verdicts(report))
        .containsExactlyInAnyOrder(
            "deadlock [lock0, lock1]",
            "deadlock [alpha, beta]",
            "stall [loader, requester]",
            "stall [awaiter, signaller]");
    assertThat(report.notes())
        .anyMatch(note -> note.contains("\"upgrader\"") && note.contains("cannot be known"));
    assertThat(report.notCovered()).singleElement().asString().contains("forbidden");
  }

  @Test
  @EnabledForJreRange(minVersion = 25)
  void virtualThreadsTakePart() throws Exception {
    start("virtual");

    assertThat(verdicts(examine(true)))
        .containsExactlyInAnyOrder(
            "deadlock [lock0, lock1]", "deadlock [child, parent]", "deadlock [monitor0, monitor1]");
    assertThat(verdicts(examine(false))).contains("deadlock [monitor0, monitor1]");
  }

  @Test
  void aHealthyProcessHasNoFindingAndIsLeftAsItWas() throws Exception {
    start("idle");

    for (Report report : List.of(examine(true), examine(true))) {
      assertThat(report.findings()).isEmpty();
      assertThat(report.notCovered()).isEmpty();
      assertThat(report.notes())
          .anyMatch(note -> note.contains("\"slow\" holds") && note.contains("sleeps"));
    }

    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    assertThat(answer()).isEqualTo("unharmed");
  }

  @Test
  void aDeadlockInStandardErrorDoesNotTakeTheAttachListenerWithIt() throws Exception {
    start("printing");

    Report report = examine(true);

    assertThat(verdicts(report)).containsExactly("deadlock [holder, printer]");
    assertThat(report.notCovered()).singleElement().asString().contains("stuck in");
  }

  @Test
  void aProcessThatRefusesAgentsIsReadFromDumps() throws Exception {
    start("idle", "-XX:-EnableDynamicAgentLoading");

    Report report = examine(true);

    assertThat(report.notCovered())
        .singleElement()
        .asString()
        .contains("EnableDynamicAgentLoading");
    assertThat(report.notes()).anyMatch(note -> note.contains("\"slow\" holds"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProcessThatIsNoJvmIsNeverSignalled() throws Exception {
    process = new ProcessBuilder("cat").start();
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    assertThat(answer()).isEmpty();

    assertThatThrownBy(() -> examine(true))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("is not a JVM");
    assertThat(process.isAlive()).isTrue();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aSuspendedProcessIsRefused() throws Exception {
    start("idle");
    assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + process.pid())
            .start()
            .waitFor())
        .isZero();

    until(() -> {
      try {
        Target.of(process.pid(), TIMEOUT);
        return false;
      } catch (IOException refused) {
        return refused.getMessage().contains("is suspended");
      }
    });
  }

  @Test
  void aProcessThatEndsMeanwhileIsNoError() throws Exception {
    start("idle");
    Target target = Target.of(process.pid(), TIMEOUT);
    process.destroyForcibly().waitFor();

    Report report = Examination.of(target, Duration.ofMillis(200), true);

    assertThat(report.findings()).isEmpty();
    assertThat(report.notes()).containsExactly("The process ended while it was being watched.");
  }

  @Test
  void aRequestThatIsNeverAnsweredTimesOut() throws Exception {
    Target target = Target.of(ProcessHandle.current().pid(), Duration.ofMillis(20));

    assertThatThrownBy(() -> target.inTime(() -> new CountDownLatch(1).await(5, TimeUnit.MINUTES)))
        .hasMessageContaining("did not answer");
  }
}
