package dev.interlock.diagnosis.internal.baseline;

import static dev.interlock.diagnosis.internal.baseline.Baseline.Source.CHECK;
import static dev.interlock.diagnosis.internal.baseline.Baseline.Source.RUN;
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
import java.util.Arrays;
import java.util.List;
import java.util.Random;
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

  private static Baseline read(Path file) throws IOException {
    return Baseline.read(file, CHECK);
  }

  private Path saved(Finding... findings) throws IOException {
    Path file = folder.resolve("new folder/baseline.txt");
    Baseline.update(file, CHECK, List.of(findings));
    return file;
  }

  @Test
  void survivesShiftedLinesAndRenumberedLambdas() throws IOException {
    Baseline baseline = read(saved(predicted("lambda$add$0", 7), predicted("gone", 1)));
    Finding fresh = predicted("remove", 7);

    Baseline.Filtered filtered = baseline.filter(List.of(predicted("lambda$add$12", 70), fresh));

    assertThat(filtered.fresh()).containsExactly(fresh);
    assertThat(filtered.unused()).isEqualTo(1);
  }

  @Test
  void aSecondFaultInAnAcceptedMethodIsNew() throws IOException {
    Finding second = finding(Status.PREDICTED, "cart and price", "add", 3);
    Baseline baseline = read(saved(predicted("add", 7)));

    assertThat(baseline
            .filter(List.of(second, predicted("add", 8), predicted("add", 8)))
            .fresh())
        .containsExactly(second);
  }

  @Test
  void anAcceptedPredictionCoversItsConfirmationButNotARealHang() throws IOException {
    Finding hang = finding(Status.OCCURRED, "cart and stock", "add", 7);
    Finding confirmed = finding(Status.CONFIRMED, "other words", "add", 7);

    assertThat(read(saved(predicted("add", 7))).filter(List.of(hang, confirmed)).fresh())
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
        "Known deadlocks\nFormat notes\n===\n" + clean.strip())) {
      Files.writeString(file, variant);
      assertThat(read(file).filter(List.of(predicted("add", 8))).fresh())
          .as(variant)
          .isEmpty();
    }
  }

  @Test
  void anEmptyFileAcceptsNothing() throws IOException {
    Path file = Files.writeString(folder.resolve("b.txt"), "\n");

    assertThat(read(file).filter(List.of(predicted("add", 7))).fresh()).hasSize(1);
  }

  @Test
  void aBadFileIsRefusedWithItsLineAndCause() throws IOException {
    Path file = folder.resolve("b.txt");
    assertThatThrownBy(() -> read(file)).hasMessageContaining("does not exist");
    Files.writeString(file, "format 2\n");
    assertThatThrownBy(() -> read(file)).hasMessageContaining("format 1, not 2");
    Files.writeString(file, "format 1\n<<<<<<< HEAD\n");
    assertThatThrownBy(() -> read(file)).hasMessageContainingAll("b.txt:2", "<<<<<<<");
    Files.writeString(file, "format 1\n", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> read(file)).hasMessageContaining("UTF-8");
  }

  @Test
  void anUpdateKeepsAFileThatIsNoBaseline() throws IOException {
    Path file = Files.writeString(folder.resolve("pom.xml"), "<project/>");

    assertThatThrownBy(() -> Baseline.update(file, CHECK, List.of()))
        .hasMessageContaining("not a baseline");

    assertThat(file).hasContent("<project/>");
  }

  @Test
  void anUpdateKeepsWhatIsNotItsOwn() throws IOException {
    Path file = saved(predicted("add", 7), predicted("gone", 1));
    Baseline.update(file, RUN, List.of(predicted("ran", 2)));
    String edited = "\uFEFFOur list\n"
        + Files.readString(file)
            .replace("check", "# Only at start-up.\ncheck")
            .replace("cart and", "ours:");
    Files.writeString(file, edited.replace("\n", "\r\n"));

    Baseline.update(file, CHECK, List.of(predicted("add", 9), predicted("fresh", 3)));

    assertThat(Files.readString(file))
        .isEqualTo((edited.replaceAll(".*Cart.gone.*\n", "")
                + "check deadlock predicted shop.Cart.fresh shop.Stock.take  # cart and stock\n")
            .replace("\n", "\r\n"));
    assertThat(read(file).filter(List.of(predicted("ran", 2))).fresh()).hasSize(1);
    assertThat(Baseline.read(file, RUN).filter(List.of(predicted("ran", 2))))
        .isEqualTo(new Baseline.Filtered(List.of(), List.of(predicted("ran", 2)), 0));
  }

  @Test
  void anUpdateLosesNoTextOfAnotherEncoding() throws IOException {
    String text = "format 1\n# caf\u00e9\n";
    Path file = Files.writeString(folder.resolve("b.txt"), text, StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> Baseline.update(file, CHECK, List.of())).hasMessageContaining("UTF-8");
    assertThat(file).content(StandardCharsets.ISO_8859_1).isEqualTo(text);
  }

  @Test
  void anyDamageGivesAClearErrorOrAFileThatAnUpdateRepairs() throws IOException {
    List<Finding> findings = List.of(predicted("add", 7), predicted("remove", 8));
    Path file = saved(findings.toArray(Finding[]::new));
    byte[] clean = Files.readAllBytes(file);
    Random random = new Random(7);
    int refused = 0;
    int rounds = Integer.getInteger("rounds", 500);
    for (int round = 0; round < rounds; round++) {
      byte[] bytes =
          Arrays.copyOf(clean, clean.length - (round % 4 == 0 ? random.nextInt(200) : 0));
      for (int edits = random.nextInt(4); edits > 0; edits--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextBoolean() ? (byte) random.nextInt() : clean[random.nextInt(clean.length)];
      }
      Files.write(file, bytes);
      try {
        assertThat(Baseline.update(file, CHECK, findings).filter(findings))
            .isEqualTo(new Baseline.Filtered(List.of(), findings, 0));
      } catch (IOException clear) {
        refused++;
        assertThat(clear.getMessage()).contains(file.toString()).hasLineCount(1);
        assertThat(file).hasBinaryContent(bytes);
      }
    }
    assertThat(refused).isStrictlyBetween(0, rounds);
  }

  @Test
  void anyNameAndSummarySurviveTheFile() {
    qt().withFixedSeed(5)
        .withExamples(200)
        .forAll(strings().ascii().ofLengthBetween(0, 20), strings().ascii().ofLengthBetween(0, 20))
        .check((method, summary) -> {
          Finding finding = finding(Status.PREDICTED, summary, method, 1);
          try {
            return read(saved(finding)).filter(List.of(finding)).fresh().isEmpty();
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }
}
