package dev.interlock.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the code. In a sample, the line {@code // ...} skips ahead. */
class ManualTest {
  private static final Pattern SAMPLE = Pattern.compile("(?ms)^ *```(?:java|kotlin)\\R(.*?)^ *```");
  private static final Pattern SKIP = Pattern.compile("(?m)^\\s*// \\.\\.\\.$");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#\\s]+)");
  private static final List<String> SOURCES = Checkout.files(".java", ".kt").stream()
      .map(Checkout::read)
      .map(ManualTest::withoutLayout)
      .toList();

  static List<Path> pages() {
    return Checkout.files(".md");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everySampleIsTakenFromCodeThatTheBuildRuns(Path page) {
    assertThat(SAMPLE.matcher(Checkout.read(page)).results().map(sample -> sample.group(1)))
        .filteredOn(sample -> SOURCES.stream().noneMatch(source -> holds(source, sample)))
        .as("samples in %s that are in no source file", page)
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFile(Path page) {
    assertThat(LINK.matcher(Checkout.read(page))
            .results()
            .map(link -> page.resolveSibling(link.group(1))))
        .allSatisfy(target -> assertThat(target).exists());
  }

  private static boolean holds(String source, String sample) {
    int from = 0;
    for (String run : SKIP.splitAsStream(sample).map(ManualTest::withoutLayout).toList()) {
      from = source.indexOf(run, from);
      if (from < 0) {
        return false;
      }
    }
    return true;
  }

  private static String withoutLayout(String code) {
    return code.replaceAll("\\s+", "");
  }
}
