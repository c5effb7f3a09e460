package dev.interlock.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.agent.programs.Feasible;
import dev.interlock.agent.programs.NotPolled;
import dev.interlock.agent.programs.Stage;
import dev.interlock.agent.programs.Unordered;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One JVM plays every scenario, verifying the woven classes of the JDK too. */
class PredictIT {
  private static Report report;

  @BeforeAll
  static void play(@TempDir Path folder) throws Exception {
    List<String> verify =
        List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal");
    try (AgentJvm jvm = AgentJvm.start(folder, verify, "", Feasible.class)) {
      report = jvm.finalReport();
    }
  }

  static List<String> feasible() {
    return Stream.of(Feasible.class, Unordered.class, NotPolled.class)
        .flatMap(program -> Stage.scenarios(program).stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("feasible")
  void aFeasibleCycleIsOneFinding(String scenario) {
    assertThat(findingsOf(scenario)).singleElement().satisfies(finding -> {
      assertThat(finding.kind()).isEqualTo(Kind.DEADLOCK);
      assertThat(finding.status()).isEqualTo(Status.PREDICTED);
      assertThat(finding.advice()).isNotBlank();
      assertThat(finding.threads())
          .allSatisfy(thread -> assertThat(thread.stack()).isNotEmpty());
    });
  }

  @Test
  void noInfeasibleCycleIsReported() {
    List<Finding> others = new ArrayList<>(report.findings());
    feasible().forEach(scenario -> others.removeAll(findingsOf(scenario)));

    assertThat(others).isEmpty();
  }

  @Test
  void eachThreadWantsWhatTheNextHolds() {
    List<Participant> ring = findingsOf("ringOfSix").get(0).threads();

    assertThat(ring).hasSize(6);
    for (int i = 0; i < ring.size(); i++) {
      assertThat(ring.get((i + 1) % ring.size()).holds())
          .extracting(Participant.Held::what)
          .contains(ring.get(i).wants());
    }
  }

  @Test
  void queuedWritersTakePartInACycleOfReaders() {
    assertThat(findingsOf("readersWithLateWriters").get(0).threads()).hasSize(4);
  }

  @Test
  void anInterlockLockIsNamed() {
    assertThat(findingsOf("monitorAndOwnLock").get(0).summary()).contains("lock \"mixed\"");
  }

  @Test
  void samplingIsAdmittedAndEveryClassIsWoven() {
    assertThat(report.notCovered())
        .satisfiesExactly(
            requests -> assertThat(requests).contains("sampled"),
            threads -> assertThat(threads).contains("too many to tell apart"));
  }

  private static List<Finding> findingsOf(String scenario) {
    return report.findings().stream()
        .filter(finding -> finding.threads().stream()
            .flatMap(thread -> thread.stack().stream())
            .anyMatch(frame -> frame.method().contains("$" + scenario + "$")))
        .toList();
  }
}
