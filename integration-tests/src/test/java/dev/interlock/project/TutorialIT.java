package dev.interlock.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.interlock.project.Page.Block;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Follows each tutorial as a reader would, in a copy of its files. It applies each {@code diff}
 * block, types the commands of each {@code console} block, and requires the output that the page
 * shows. There, the line {@code ...} stands for output that is left out.
 */
class TutorialIT {
  /**
   * Stands in for {@code mvn test -Dtest=NAME}, which needs the libraries installed. The install
   * tests build the same project with Maven itself.
   */
  private static final String MAVEN =
      """
      mvn() {
        javac -proc:none -cp '%1$s' -d classes src/main/java/shop/*.java &&
        java -XX:TieredStopAtLevel=1 -cp 'classes:%1$s' '%2$s' "shop.${2#-Dtest=}"
      }""".formatted(System.getProperty("java.class.path"), RunTest.class.getName());

  /** These processes end before the optimising compiler has paid for itself. */
  private static final String QUICK_START = """
      export INTERLOCK_OPTS=-XX:TieredStopAtLevel=1
      javac() { command javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC "$@"; }""";

  @TempDir
  Path folder;

  static List<Page> tutorials() {
    return Page.all().stream()
        .filter(page -> page.file().getFileName().toString().startsWith("tutorial-"))
        .toList();
  }

  @BeforeEach
  void copyTheReadersFiles() throws IOException {
    for (Path source : Checkout.files(".java")) {
      if (source.getParent().endsWith("examples/tutorials")) {
        copy(source, Checkout.ROOT.relativize(source).toString());
      }
    }
    copy(Path.of("src/test/java/shop/Shop.java"), "src/main/java/shop/Shop.java");
    Path cli = Checkout.ROOT.resolve("interlock-cli");
    Files.createSymbolicLink(folder.resolve("interlock-cli"), cli);
    Files.createSymbolicLink(folder.resolve("interlock"), cli.resolve("target/dist/bin/interlock"));
  }

  /** JUnit warns of each link that it has to delete itself. */
  @AfterEach
  void unlink() throws IOException {
    Files.delete(folder.resolve("interlock-cli"));
    Files.delete(folder.resolve("interlock"));
  }

  @ParameterizedTest
  @MethodSource("tutorials")
  void itsCommandsPrintWhatItShows(Page tutorial) throws Exception {
    assertThat(tutorial.blocks("console")).isNotEmpty();
    try (Terminal terminal = new Terminal(folder)) {
      terminal.type(QUICK_START, List.of());
      terminal.type(MAVEN, List.of());
      for (Block block : tutorial.blocks("console", "diff")) {
        if (block.language().equals("diff")) {
          edit(block.text().lines().toList());
        } else {
          type(block.text(), terminal);
        }
      }
    }
  }

  private static void type(String session, Terminal terminal) throws Exception {
    for (String step : session.substring("$ ".length()).split("\n\\$ ", -1)) {
      List<String> lines =
          step.lines().filter(line -> !line.strip().equals("...")).toList();
      terminal.type(lines.get(0), lines.subList(1, lines.size()));
    }
  }

  /** Applies one hunk, whose first line is {@code --- FILE}. */
  private void edit(List<String> diff) throws IOException {
    Path file = folder.resolve(diff.get(0).substring("--- ".length()));
    String text = Files.readString(file);
    assertThat(text).containsOnlyOnce(without("+", diff));
    Files.writeString(file, text.replace(without("+", diff), without("-", diff)));
  }

  private static String without(String sign, List<String> diff) {
    return diff.stream()
        .skip(1)
        .filter(line -> !line.startsWith(sign))
        .map(line -> line.substring(1) + "\n")
        .collect(joining());
  }

  private void copy(Path source, String target) throws IOException {
    Files.createDirectories(folder.resolve(target).getParent());
    Files.copy(source, folder.resolve(target));
  }

  /** Runs one test class, and prints its failures. */
  static final class RunTest {
    public static void main(String[] args) {
      SummaryGeneratingListener listener = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(selectClass(args[0]))
                  .build(),
              listener);
      listener
          .getSummary()
          .printFailuresTo(new PrintWriter(System.out, true, StandardCharsets.UTF_8));
    }
  }
}
