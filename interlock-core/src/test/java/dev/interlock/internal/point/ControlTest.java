package dev.interlock.internal.point;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.interlock.internal.Registration;
import dev.interlock.point.Failpoint;
import dev.interlock.point.FailpointException;
import dev.interlock.point.YieldPoint;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControlTest {
  static final String NAME = "control::step::before_send";
  static final Failpoint FAULT = Failpoint.of(NAME);

  final Control control = new Control();

  @AfterEach
  void clear() {
    control.failpoints().keySet().forEach(control::remove);
    control.close();
  }

  @Test
  void aFailpointIsListedSetCountedAndRemoved() {
    assertThat(control.failpoints()).containsEntry(NAME, "");
    assertThat(control.hitCount(NAME)).isEmpty();

    control.configure(NAME, " 1*off ");
    FAULT.hit();
    FAULT.hit();

    assertThat(control.failpoints()).containsEntry(NAME, " 1*off ");
    assertThat(control.hitCount(NAME)).hasValue(1);
    assertThat(control.remove(NAME)).isTrue();
    assertThat(control.remove(NAME)).isFalse();
  }

  @Test
  void aListIsTrimmedAndSplitOutsideQuotesAndItsLastDuplicateWins() {
    control.configureAll(" a = off ;; b=return(x=f(\"y) ;\r\n a=return(\"1;2\")\n;");
    assertThat(control.actions("a")).contains("return(\"1;2\")");
    assertThat(control.actions("b")).contains("return(x=f(\"y)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"b", " =off", "b=", "b=return(\"open;c=off"})
  void aBadEntryIsNamedAndNothingIsApplied(String entry) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> control.configureAll("a=off;" + entry))
        .withMessageContaining("entry \"" + entry.strip() + "\"");
    assertThat(control.actions("a")).isEmpty();
  }

  @Test
  void aPanicWaitsForTheReplyInProgress() throws Exception {
    CompletableFuture<Void> site = new CompletableFuture<>();
    Thread thread = new Thread(() -> {
      try {
        FAULT.hit();
      } catch (FailpointException panic) {
        site.complete(null);
      }
    });
    try (Registration reply = control.replying();
        Failpoint.Armed armed = FAULT.configure("panic")) {
      thread.start();
      armed.awaitHit(1, Duration.ofSeconds(20));
      thread.join(50);
      assertThat(site).isNotDone();
    }
    site.get(20, SECONDS);
  }

  @Test
  void closingReleasesTheGatesThatWereArmedThroughIt() {
    YieldPoint point = YieldPoint.of(NAME);
    control.arm(NAME);
    CompletableFuture<Void> task = point.pass(Runnable::run).toCompletableFuture();
    assertThat(control.gate(NAME).orElseThrow().parked()).isOne();
    assertThat(control.yieldPoints()).contains(NAME);

    control.close();

    assertThat(task).isCompleted();
    assertThat(control.disarm(NAME)).isFalse();
  }
}
