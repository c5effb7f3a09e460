package dev.interlock.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.check.Checker;
import dev.interlock.check.Inputs;
import dev.interlock.check.Sites;
import dev.interlock.finding.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The checker, applied to Interlock's own modules and to the example. */
class LockingRulesTest {
  private static final Path SERVICE = Checkout.ROOT.resolve("examples/service/target/classes");
  private static final Path FAULTS = Checkout.ROOT.resolve("examples/faults/target/classes");
  private static final Path FAULT_TESTS = FAULTS.resolveSibling("test-classes");

  private static List<Finding> check(Path... classes) throws IOException {
    Checker.Result result = Checker.check(Inputs.of(classes), List.of());
    assertThat(result.unreadable()).isEmpty();
    return result.report().findings();
  }

  @Test
  void interlockKeepsItsOwnRules() throws IOException {
    try (Stream<Path> folders = Files.list(Checkout.ROOT)) {
      Path[] modules = folders
          .filter(folder -> folder.getFileName().toString().startsWith("interlock-"))
          .filter(folder -> Files.isDirectory(folder.resolve("src/main/java")))
          .map(folder -> folder.resolve("target/classes"))
          .sorted()
          .toArray(Path[]::new);

      assertThat(modules).hasSizeGreaterThanOrEqualTo(10);
      assertThat(check(modules)).isEmpty();
    }
  }

  @Test
  void theServiceIsClean() throws IOException {
    assertThat(check(SERVICE)).isEmpty();
  }

  @Test
  void eachInvertedLockFaultIsFoundWithoutRunningIt() throws IOException {
    assertThat(check(SERVICE, FAULTS).stream().map(LockingRulesTest::kindAndInversion))
        .containsOnly(
            "reentry HelperTakesConn",
            "order-violation ControlUnderEngine",
            "blocked-loop SearchesOnTheLoop");
  }

  private static String kindAndInversion(Finding finding) {
    return finding.locations().stream()
        .filter(location -> location.className().contains(".inverted."))
        .map(location -> finding.kind().id() + " " + location.className().replaceAll(".*\\.", ""))
        .findFirst()
        .orElse(finding.toString());
  }

  @Test
  void theTableOfSitesIsCurrent() throws IOException {
    Sites sites = Sites.of(new Inputs(List.of(SERVICE), List.of(), List.of(FAULTS, FAULT_TESTS)));

    assertThat(sites.differences(Checkout.ROOT.resolve("examples/SITES.md")))
        .as("examples/SITES.md has the command that updates it")
        .isEmpty();
  }
}
