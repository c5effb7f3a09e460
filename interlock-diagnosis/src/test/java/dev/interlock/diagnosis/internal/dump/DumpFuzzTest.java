package dev.interlock.diagnosis.internal.dump;

import static dev.interlock.diagnosis.Scene.names;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.interlock.diagnosis.Damage;
import dev.interlock.diagnosis.internal.track.Diagnosis;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportHtml;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.diagnosis.report.ReportText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every input gives a report that all the views can show, or an error that names its cause. */
class DumpFuzzTest {
  private static final List<String> SAMPLES =
      Stream.of(Samples.values()).map(sample -> sample.text).toList();

  @Test
  void damageNeverCrashesTheReaderOrAView() {
    for (int seed = 0; seed < Damage.ROUNDS; seed++) {
      byte[] file = Damage.to(SAMPLES, new Random(seed));
      assertThatCode(() -> show(file)).as("seed %d", seed).doesNotThrowAnyException();
    }
  }

  @Test
  void aCutAtAnyPlaceBlamesNoBystander() {
    for (String sample : SAMPLES) {
      for (int end = 0; end < sample.length(); end += 23) {
        explain(sample.substring(0, end).getBytes(UTF_8))
            .ifPresent(diagnosis -> assertThat(diagnosis.findings())
                .noneMatch(finding -> names(finding).contains("report")));
      }
    }
  }

  private static void show(byte[] file) throws IOException {
    Optional<Diagnosis> diagnosis = explain(file);
    if (diagnosis.isPresent()) {
      Report report = diagnosis.get().report("file").build();
      assertThat(ReportText.of(report)).contains("thread");
      ReportJson.write(report, OutputStream.nullOutputStream());
      ReportHtml.write(report, OutputStream.nullOutputStream());
    }
  }

  private static Optional<Diagnosis> explain(byte[] file) {
    try {
      return DumpSeries.explain(new ByteArrayInputStream(file));
    } catch (IOException refused) {
      assertThat(refused).hasMessageMatching("(?s).*(missing or altered|UCS-4|UTF-32|UTF-8).*");
      return Optional.empty();
    }
  }
}
