package dev.interlock.diagnosis.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  @Test
  void groupsEqualStacksLargestFirst() {
    assertThat(Samples.everything("x").stacks())
        .extracting(StackGroup::names)
        .containsExactly(List.of("idle-1", "idle-2"), List.of("x"));
  }

  @Test
  void mergingKeepsEachHangButOnePredictionForTheSameSites() {
    Report merged = Report.merge("both", List.of(ofOneJvm("first"), ofOneJvm("second")));
    assertThat(merged.findings())
        .containsExactly(
            Samples.deadlock("first", Status.OCCURRED),
            Samples.deadlock("first", Status.PREDICTED),
            Samples.deadlock("second", Status.OCCURRED));
    assertThat(merged.threadCount()).hasValue(6);
    assertThat(merged.stacks().get(0).names()).hasSize(4);
  }

  @Test
  void textBeginsWithTheVerdictAndPutsWhatHappenedFirst() {
    Report report = Report.builder("pid 7")
        .threadCount(1200)
        .finding(Samples.deadlock("later", Status.PREDICTED))
        .finding(Samples.deadlock("now", Status.OCCURRED))
        .build();
    assertThat(ReportText.of(report)).startsWith("""
        2 findings: 1 deadlock, 1 predicted deadlock (pid 7, 1,200 threads)

        DEADLOCK DETECTED: summary now
        """);
  }

  @Test
  void aCleanVerdictAdmitsWhatWasNotCovered() {
    assertThat(ReportText.of(Report.builder("a").build())).isEqualTo("Nothing found (a)\n");
    assertThat(ReportText.of(Report.builder("a").notCovered("b").build()))
        .startsWith("Nothing found in what was covered")
        .endsWith("Not covered:\n  - b\n");
  }

  @Test
  void namesCannotSteerATerminal() {
    assertThat(ReportText.of(Samples.everything("\033[2J\r\nforged")))
        .doesNotContain("\033", "\r", "\nforged");
  }

  @ParameterizedTest
  @CsvSource({
    "400, 600, 0.1, true",
    "0, 1000, 0, true",
    "9000, 1000, 0.1, false", // Read-heavy.
    "4, 6, 0.1, false", // Too few to judge.
    "400, 600, 50, false" // The reads are few but long, so they overlap.
  })
  void advisesAMutexOnlyWhereReadersGainNothing(
      long reads, long writes, double readSeconds, boolean advised) {
    Report report = Report.builder("a")
        .lock(new LockRow("index", "A.get", "read", reads, 0, 0, readSeconds, 0))
        .lock(new LockRow("index", "A.put", "write", writes, 0, 0, 1, 0))
        .lock(new LockRow("plain", "A.put", "exclusive", 5000, 0, 0, 1, 0))
        .build();
    String text = ReportText.of(report);
    assertThat(text.contains("RwLock \"index\"")).isEqualTo(advised);
    assertThat(text).doesNotContain("plain");
  }

  private static Report ofOneJvm(String text) {
    return Samples.everything(text).toBuilder()
        .finding(Samples.deadlock(text, Status.PREDICTED))
        .build();
  }
}
