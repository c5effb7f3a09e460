package dev.interlock.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.agent.programs.Hangs;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Participant;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One JVM hangs in many ways at once. */
class ExplainIT {
  private static final List<String> EXPECTED = List.of(
      "deadlock monitor-0 monitor-1",
      "stall stamp",
      "stall permit",
      "stall pair-0 pair-1",
      "deadlock consumer supplier",
      "deadlock forked joiner",
      "starvation wrapped",
      "starvation scheduled",
      "starvation scheduled-stage",
      "abandoned-lock leaker victim",
      "starvation borrower",
      "deadlock reader writer",
      "deadlock closer",
      "deadlock last-task owner",
      "order-violation disorderly",
      "blocked-loop loop");

  private static AgentJvm jvm;
  private static Report report;
  private static int port;

  @BeforeAll
  static void hang(@TempDir Path folder) throws Exception {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    // The stalls come last, so that any false finding has had its time.
    jvm = AgentJvm.start(folder, List.of(), ",stall-millis=4000,port=" + port, Hangs.class);
    report = jvm.awaitReport(saved -> titles(saved).containsAll(EXPECTED));
  }

  @AfterAll
  static void kill() {
    jvm.close();
  }

  @Test
  void eachFaultIsOneFindingAndNoHealthyThreadIsInAny() {
    assertThat(titles(report)).containsExactlyInAnyOrderElementsOf(EXPECTED);
  }

  @Test
  void monitorsShowTheLinesOfTheirBlocks(@TempDir Path folder) throws IOException {
    List<String> source =
        Files.readAllLines(Path.of("src/test/java/dev/interlock/agent/programs/Hangs.java"));
    Report served =
        ReportJson.read(Files.writeString(folder.resolve("served"), get("/v1/findings")));

    for (Report view : List.of(report, served)) {
      Participant thread = first(view, "deadlock monitor-0 monitor-1");
      assertThat(List.of(thread.holds().get(0).site(), thread.stack().get(0)))
          .extracting(place -> source.get(place.line() - 1).strip())
          .containsExactly("synchronized (locks[own]) {", "synchronized (locks[1 - own]) {");
    }
  }

  @Test
  void aLeakedLockShowsWhereItWasTaken() {
    assertThat(first("abandoned-lock leaker victim").holds())
        .singleElement()
        .satisfies(held -> assertThat(held.site().method()).isEqualTo("forget"));
  }

  @Test
  void aConnectionShowsWhereItWasBorrowed() {
    assertThat(first("starvation borrower").holds())
        .singleElement()
        .satisfies(held -> assertThat(held.site().method()).contains("connections"));
  }

  @Test
  void theReportHasEveryThreadsStack() {
    assertThat(report.stacks()).anyMatch(group -> group.names().contains("main"));
  }

  @Test
  void theMetricsShowWaitsForTheLocksOfTheJdk() throws Exception {
    String read = "interlock_lock_wait_seconds_count{lock=\"ReentrantReadWriteLock\",mode=\"read\","
        + "site=\"dev.interlock.agent.programs.Stage.under\"}";
    String entered = "interlock_lock_wait_seconds_bucket{lock=\"monitor BitSet\","
        + "mode=\"exclusive\",site=\"dev.interlock.agent.programs.Hangs.enter\",le=\"0.25\"} 0";
    jvm.awaitReport(unused -> get("/metrics").contains(entered));

    assertThat(get("/metrics"))
        .contains(read, entered)
        .contains("interlock_lock_waiters{lock=\"monitor Object\"} 2.0")
        .contains("interlock_active_findings{kind=\"deadlock\"} 6.0");
  }

  private static String get(String path) {
    try {
      URLConnection page = URI.create("http://localhost:" + port + path).toURL().openConnection();
      page.setReadTimeout(60_000);
      try (InputStream in = page.getInputStream()) {
        return new String(in.readAllBytes(), StandardCharsets.UTF_8);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Participant first(String title) {
    return first(report, title);
  }

  private static Participant first(Report from, String title) {
    return from.findings().get(titles(from).indexOf(title)).threads().get(0);
  }

  private static List<String> titles(Report saved) {
    return saved.findings().stream().map(ExplainIT::title).toList();
  }

  private static String title(Finding finding) {
    return finding.kind().id()
        + finding.threads().stream()
            .map(thread -> " " + thread.name())
            .distinct()
            .sorted()
            .collect(Collectors.joining());
  }
}
