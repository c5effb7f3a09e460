package dev.interlock.diagnosis.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.interlock.diagnosis.Damage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A damaged {@code findings.json} gives a report that can be shown, or an error that names it. */
class FindingsFuzzTest {
  @Test
  void damageNeverCrashesTheReaderOrAView() throws IOException {
    ByteArrayOutputStream clean = new ByteArrayOutputStream();
    ReportJson.write(Samples.everything("x"), clean);
    List<String> samples = List.of(clean.toString(UTF_8));
    for (int seed = 0; seed < Damage.ROUNDS; seed++) {
      byte[] file = Damage.to(samples, new Random(seed));
      assertThatCode(() -> show(file)).as("seed %d", seed).doesNotThrowAnyException();
    }
  }

  private static void show(byte[] file) throws IOException {
    Report report;
    try {
      report = ReportJson.read(new ByteArrayInputStream(file), "saved.json");
    } catch (IOException refused) {
      assertThat(refused).hasMessageStartingWith("saved.json is not a findings.json");
      return;
    }
    assertThat(ReportText.of(report)).isNotEmpty();
    ReportJson.write(report, OutputStream.nullOutputStream());
    ReportHtml.write(report, OutputStream.nullOutputStream());
  }
}
