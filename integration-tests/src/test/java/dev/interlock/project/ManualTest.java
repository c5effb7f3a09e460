package dev.interlock.project;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.project.Page.Block;
import dev.interlock.project.Page.Link;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the code. In a sample, the line {@code // ...} skips ahead. */
class ManualTest {
  private static final Page README = Page.at("README.md");
  private static final Page REFERENCE = Page.at("docs/reference.md");
  private static final Pattern SKIP = Pattern.compile("(?m)^\\s*// \\.\\.\\.$");
  private static final Pattern SETTING = Pattern.compile(
      "\"(interlock\\.[a-z][\\w.]*\\w|INTERLOCK_[A-Z_]+|GOFAIL_[A-Z]+|FAILPOINTS)\"");
  private static final List<String> SOURCES = Checkout.files(".java", ".kt").stream()
      .map(Checkout::read)
      .map(ManualTest::withoutLayout)
      .toList();

  static List<Page> pages() {
    return Page.all();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everySampleIsTakenFromCodeThatTheBuildRuns(Page page) {
    assertThat(page.blocks("java", "kotlin").stream().map(Block::text))
        .filteredOn(sample -> SOURCES.stream().noneMatch(source -> holds(source, sample)))
        .as("samples in %s that are in no source file", page)
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndItsHeading(Page page) {
    assertThat(page.links())
        .filteredOn(link -> !leadsSomewhere(link))
        .as("broken links in %s", page)
        .isEmpty();
  }

  @Test
  void everyPageIsListedInTheReadmeOrTheReference() {
    Set<Path> listed =
        Stream.of(README, REFERENCE).flatMap(Page::links).map(Link::file).collect(toSet());

    assertThat(pages())
        .filteredOn(page -> page.file().getParent().endsWith("docs"))
        .isNotEmpty()
        .filteredOn(page -> !listed.contains(page.file()))
        .as("pages to add to %s", REFERENCE)
        .isEmpty();
  }

  @Test
  void everyPropertyAndVariableIsInTheReference() {
    String reference = REFERENCE.text();

    assertThat(Checkout.files(".java").stream()
            .filter(ManualTest::isProduct)
            .flatMap(file -> SETTING.matcher(Checkout.read(file)).results())
            .map(setting -> setting.group(1)))
        .contains("interlock.points", "FAILPOINTS")
        .filteredOn(setting -> !reference.contains("`" + setting + "`"))
        .as("settings to add to %s", REFERENCE)
        .isEmpty();
  }

  private static boolean isProduct(Path file) {
    Path path = Checkout.ROOT.relativize(file);
    return path.getName(0).toString().startsWith("interlock-")
        && path.startsWith(path.getName(0).resolve("src/main"));
  }

  private static boolean leadsSomewhere(Link link) {
    return Files.exists(link.file())
        && (link.anchor().isEmpty()
            || new Page(link.file()).anchors().anyMatch(link.anchor()::equals));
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
