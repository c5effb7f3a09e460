package dev.interlock.point;

import static dev.interlock.point.Tasks.PATIENCE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailpointTest {
  static final String NAME = "faults::append::before_flush";
  static final Failpoint FLUSH = Failpoint.of(NAME);

  static Optional<String> hit() {
    return FLUSH.hit(text -> text == null ? "no value" : text);
  }

  @AfterEach
  void remove() {
    Failpoint.remove(NAME);
  }

  @Test
  void returnIsConvertedThrownOrRefusedAsTheSiteChooses() throws IOException {
    try (Failpoint.Armed armed = FLUSH.configure("3*return(42)->1*return->1*off")) {
      assertThat(FLUSH.<Integer>hit(Integer::valueOf)).contains(42);
      assertThatIOException()
          .isThrownBy(() -> FLUSH.hitOrThrow(IOException::new))
          .withMessage("42");
      assertThatIllegalStateException().isThrownBy(FLUSH::hit).withMessageContaining(NAME);
      assertThat(hit()).contains("no value");
      FLUSH.hitOrThrow(IOException::new);
      assertThat(hit()).isEmpty();
      assertThat(armed.hitCount()).isEqualTo(5);
    }
  }

  @Test
  void panicThrowsExactlyItsText() {
    FLUSH.configure("1*panic(torn write)->panic");
    assertThatThrownBy(FLUSH::hit).isInstanceOf(FailpointException.class).hasMessage("torn write");
    assertThatThrownBy(FailpointTest::hit).hasMessage("failpoint " + NAME + " panic");
  }

  @Test
  void printAndBreakLogAndCarryOn() throws InterruptedException {
    List<String> lines = new CopyOnWriteArrayList<>();
    FLUSH.configure("1*print(flushing)->1*print->1*yield->break");
    try (Registration log = Log.redirect((level, line) -> lines.add(line))) {
      assertThat(List.of(hit(), hit(), hit(), hit())).containsOnly(Optional.empty());
      assertThat(Log.flush(20, SECONDS)).isTrue();
    }
    assertThat(lines)
        .containsSubsequence("flushing", "failpoint " + NAME + " executed")
        .anyMatch(line -> line.contains("breakpoint"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sleep(20)", "delay(20ms)"})
  void waitsLastTheirTime(String action) {
    FLUSH.configure(action);
    long start = System.nanoTime();
    FLUSH.hit();
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(20));
  }

  @Test
  void aSleepHoldsUpNobodyElseAndEndsOnlyByInterrupt() throws Exception {
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    Thread sleeper = new Thread(() -> {
      FLUSH.hit();
      interrupted.complete(Thread.interrupted());
    });
    try (Failpoint.Armed armed = FLUSH.configure("1*sleep(1h)->return(next)")) {
      sleeper.start();
      armed.awaitHit(1, PATIENCE);
      assertThat(hit()).contains("next");
    }
    sleeper.join(50);
    sleeper.interrupt();
    assertThat(interrupted.get(20, SECONDS)).isTrue();
  }

  @Test
  void aPauseEndsWithItsConfigurationAndDoesNotEvaluateTheNext() throws Exception {
    Failpoint.Armed paused = FLUSH.configure("pause");
    CompletableFuture<Void> first = Tasks.onNewThread(FLUSH::hit);
    paused.awaitHit(1, PATIENCE);
    assertThat(first).isNotDone();

    Failpoint.Armed next = FLUSH.configure("1*pause->panic");
    first.get(20, SECONDS);
    assertThat(next.hitCount()).isZero();

    CompletableFuture<Void> second = Tasks.onNewThread(FLUSH::hit);
    next.awaitHit(1, PATIENCE);
    assertThat(Failpoint.remove(NAME)).isTrue();
    second.get(20, SECONDS);
  }

  @Test
  void neitherABadChainNorAnOldHandleDisturbsTheCurrentOne() {
    Failpoint.Armed old = FLUSH.configure("return(old)");
    Failpoint.Armed current = FLUSH.configure("return(current)");
    old.close();
    assertThatIllegalArgumentException().isThrownBy(() -> FLUSH.configure("retrun"));
    assertThat(hit()).contains("current");
    current.close();
    assertThat(hit()).isEmpty();
  }

  @Test
  void aCountIsExactAcrossThreads() {
    FLUSH.configure("5000*return");
    assertThat(
            IntStream.range(0, 20_000).parallel().filter(i -> hit().isPresent()).count())
        .isEqualTo(5000);
  }

  @Test
  void aYieldPointOfTheSameNameIsAnotherSite() {
    FLUSH.configure("panic");
    assertThat(YieldPoint.of(NAME).pass(Runnable::run)).isCompleted();
  }
}
