package dev.interlock.diagnosis.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.strings;

import dev.interlock.finding.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportJsonTest {
  @Test
  void anyTextReadsBackEqual() {
    qt().withFixedSeed(1)
        .withExamples(200)
        .forAll(strings().allPossible().ofLengthBetween(0, 12))
        .as(Samples::everything)
        .checkAssert(report -> assertThat(roundTrip(report)).isEqualTo(report));
  }

  @Test
  void halfASurrogatePairReadsBackEqual() {
    Report report = Samples.everything("\ud83d.");
    assertThat(roundTrip(report)).isEqualTo(report);
  }

  @Test
  void readsTheSmallestDocumentAsAnEditorSavesIt() throws IOException {
    Report report = read("\ufeff" + """
        {"format": 1, "later": true,\r
         "findings": [{"kind": "abandoned-lock", "status": "occurred", "summary": "s",
           "threads": [{"name": "w"}], "locations": [{"class": "a.B", "method": "c", "line": 7}]}]}
        """);
    assertThat(report.threadCount()).isEmpty();
    assertThat(report.findings().get(0).kind()).isEqualTo(Kind.ABANDONED_LOCK);
    assertThat(report.findings().get(0).locations().get(0).line()).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      ''                                           | No content
      [1]                                          | the document has the wrong type
      {"format": 1}                                | "findings" is missing
      {"format": 2, "findings": []}                | it has format 2
      {"format": 1, "findings": [{"kind": "x"}]}   | there is no kind "x"
      {"format": 1, "findings": [], "notes": [3]}  | an element of "notes" has the wrong type
      {"format": 1, "findings": [                  | end-of-input
      """)
  void namesWhatIsWrong(String document, String cause) {
    assertThatIOException()
        .isThrownBy(() -> read(document))
        .withMessageStartingWith("in.json is not")
        .withMessageContaining(cause);
  }

  @Test
  void savingTwiceLeavesOnlyTheTwoFiles(@TempDir Path directory) throws IOException {
    Path out = directory.resolve("new/out");
    ReportFiles.write(Samples.everything("first"), out);
    ReportFiles.write(Samples.everything("second"), out);
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("findings.json", "report.html");
    assertThat(ReportJson.read(out.resolve("findings.json")))
        .isEqualTo(Samples.everything("second"));
  }

  private static Report read(String document) throws IOException {
    return ReportJson.read(new ByteArrayInputStream(document.getBytes(UTF_8)), "in.json");
  }

  private static Report roundTrip(Report report) {
    try {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      ReportJson.write(report, out);
      return read(out.toString(UTF_8));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
