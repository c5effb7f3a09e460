package dev.interlock.internal.finding;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Findings;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.lock.LockFixture;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class FindingStoreTest extends LockFixture {
  @Test
  void stuckLoggingBlocksNobodyAndLosesNoFinding() throws Exception {
    CompletableFuture<Void> unstuck =
        new CompletableFuture<Void>().orTimeout(SECONDS, TimeUnit.SECONDS);
    try (Registration stuck = Log.redirect((level, message) -> {
      unstuck.join();
      log.add(message);
    })) {
      for (int i = 0; i < 3000; i++) {
        FindingStore.report(finding("stuck " + i, "t"));
      }
      assertThat(Findings.recent())
          .hasSize(256)
          .last()
          .extracting(Finding::summary)
          .isEqualTo("stuck 2999");
    } finally {
      unstuck.complete(null);
    }
    until(() -> !log.isEmpty() && log.size() > 1000);
    assertThat(flushedLog())
        .hasSizeLessThan(1100)
        .anyMatch(message -> message.endsWith("could not be logged"));
  }

  @Test
  void anObserverOrALoggerThatThrowsHarmsNobody() throws Exception {
    try (Registration observer = FindingStore.observe(finding -> {
          throw new IllegalStateException();
        });
        Registration logger = Log.redirect((level, message) -> {
          throw new AssertionError();
        })) {
      FindingStore.report(finding("thrown at", "t"));
    }
    Log.warn("next");
    assertThat(flushedLog())
        .containsExactly("next", "2 of Interlock's messages could not be logged");
  }

  @Test
  void theLogsThreadIsGoneOnceItIsFinished() throws Exception {
    CompletableFuture<Thread> writer = new CompletableFuture<>();
    try (Registration logger =
        Log.redirect((level, message) -> writer.complete(Thread.currentThread()))) {
      Log.warn("last");
    }
    assertThat(Log.finish(SECONDS, TimeUnit.SECONDS)).isTrue();
    assertThat(writer.getNow(Thread.currentThread()).isAlive()).isFalse();
  }

  @Test
  void aNameCannotForgeALineOrSteerATerminal() {
    assertThat(finding("summary", "evil\n\u001b[2J").toString())
        .contains("Thread \"evil\\u000a\\u001b[2J\"")
        .doesNotContain("\u001b");
  }

  private static Finding finding(String summary, String thread) {
    return new Finding(
        Kind.LONG_HOLD,
        Status.OCCURRED,
        summary,
        "",
        List.of(new Participant(thread, 1, List.of(), null, List.of())),
        List.of(new Location("a.B", summary, null, 0)));
  }
}
