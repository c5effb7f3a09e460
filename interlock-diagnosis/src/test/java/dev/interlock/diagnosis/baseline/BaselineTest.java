package dev.interlock.diagnosis.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.strings;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
  @TempDir
  Path folder;

  private static Finding finding(Status status, String summary, String method, int line) {
    List<Location> locations = List.of(
        new Location("shop.Cart", method, "Cart.java", line),
        new Location("shop.Stock", "take", "Stock.java", 9));
    return new Finding(Kind.DEADLOCK, status, summary, "", List.of(), locations);
  }

  private static Finding predicted(String method, int line) {
    return finding(Status.PREDICTED, "cart and stock", method, line);
  }

  private Path saved(Finding... findings) throws IOException {
    Path file = folder.resolve("new folder/baseline.txt");
    Baseline.of(List.of(findings)).write(file);
    return file;
  }

  @Test
  void survivesShiftedLinesAndRenumberedLambdas() throws IOException {
    Baseline baseline = Baseline.read(saved(predicted("lambda$add$0", 7), predicted("gone", 1)));
    Finding fresh = predicted("remove", 7);

    Baseline.Filtered filtered = baseline.filter(List.of(predicted("lambda$add$12", 70), fresh));

    assertThat(filtered.fresh()).containsExactly(fresh);
    assertThat(filtered.unused()).isEqualTo(1);
  }

  @Test
  void aSecondFaultInAnAcceptedMethodIsNew() throws IOException {
    Finding second = finding(Status.PREDICTED, "cart and price", "add", 3);
    Baseline baseline = Baseline.read(saved(predicted("add", 7)));

    assertThat(baseline
            .filter(List.of(second, predicted("add", 8), predicted("add", 8)))
            .fresh())
        .containsExactly(second);
  }

  @Test
  void anAcceptedPredictionCoversItsConfirmationButNotARealHang() throws IOException {
    Finding hang = finding(Status.OCCURRED, "cart and stock", "add", 7);
    Finding confirmed = finding(Status.CONFIRMED, "other words", "add", 7);

    assertThat(Baseline.read(saved(predicted("add", 7)))
            .filter(List.of(hang, confirmed))
            .fresh())
        .containsExactly(hang);
  }

  @Test
  void readsAsPeopleSaveIt() throws IOException {
    Path file = saved(predicted("add", 7));
    String clean = Files.readString(file);
    for (String variant : List.of(
        "\uFEFF" + clean.substring(clean.indexOf("format")),
        clean.replace("\n", "\r\n"),
        clean.replace("\n", "\r"),
        clean.replace("\n", "  \n\n\t").replace(" ", " \u00a0"),
        "Our known deadlocks\n===\n" + clean.strip())) {
      Files.writeString(file, variant);
      assertThat(Baseline.read(file).filter(List.of(predicted("add", 8))).fresh())
          .as(variant)
          .isEmpty();
    }
  }

  @Test
  void aBadFileIsRefusedWithItsLineAndCause() throws IOException {
    Path file = folder.resolve("b.txt");
    assertThatThrownBy(() -> Baseline.read(file)).hasMessageContaining("does not exist");
    Files.writeString(file, "format 2\n");
    assertThatThrownBy(() -> Baseline.read(file)).hasMessageContaining("format 1, not 2");
    Files.writeString(file, "format 1\n<<<<<<< HEAD\n");
    assertThatThrownBy(() -> Baseline.read(file)).hasMessageContainingAll("b.txt:2", "<<<<<<<");
    Files.writeString(file, "format 1\n", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> Baseline.read(file)).hasMessageContaining("UTF-8");
  }

  @Test
  void anUpdateKeepsAFileThatIsNoBaseline() throws IOException {
    Path file = Files.writeString(folder.resolve("pom.xml"), "<project/>");

    assertThatThrownBy(() -> Baseline.update(file, List.of()))
        .hasMessageContaining("not a baseline");

    assertThat(file).hasContent("<project/>");
  }

  @Test
  void anyNameAndSummarySurviveTheFile() {
    qt().withFixedSeed(5)
        .withExamples(200)
        .forAll(strings().ascii().ofLengthBetween(0, 20), strings().ascii().ofLengthBetween(0, 20))
        .check((method, summary) -> {
          Finding finding = finding(Status.PREDICTED, summary, method, 1);
          try {
            return Baseline.read(saved(finding))
                .filter(List.of(finding))
                .fresh()
                .isEmpty();
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }
}
