package dev.interlock.explore;

import static dev.interlock.explore.Explorations.PATIENT;
import static dev.interlock.explore.Explorations.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** One race from end to end: found, shown, replayed and pinned. */
class LostUpdateTest {
  private static final Path ROOT = Path.of("..");

  private boolean fixed;

  void twoIncrements(Run run) {
    Counter counter = newCounter();
    Executor a = run.executor("a");
    Executor b = run.executor("b");
    a.execute(() -> counter.increment(a));
    b.execute(() -> counter.increment(b));
    run.drain();
    assertEquals(2, counter.value());
  }

  @Test
  void showsTheRaceInAFewLines() throws IOException {
    ScheduleFailure failure = failureOf(this::twoIncrements);

    String message = withoutLineNumbers(failure.getMessage());
    assertThat(message.substring(0, message.indexOf("To pin")).lines()).hasSizeLessThan(11);
    assertThat(withoutLineNumbers(Files.readString(ROOT.resolve("docs/explorer.md"))))
        .contains(message);
    assertThat(failure).cause().hasMessage("expected: <2> but was: <1>");
  }

  @Test
  void printsTheTestThatThisClassCompilesAndRuns() throws IOException {
    String message = failureOf(this::twoIncrements).getMessage();
    String printed = message.substring(message.indexOf("@Test"));
    Path source = Path.of("src/test/java/dev/interlock/explore/LostUpdateTest.java");

    assertThat(Files.readString(source)).containsIgnoringWhitespaces(printed.replace("@Test", ""));
    assertThatThrownBy(this::twoIncrementsPinned)
        .isInstanceOf(ScheduleFailure.class)
        .hasMessageContaining("expected: <2> but was: <1>");
    fixed = true;
    twoIncrementsPinned();
  }

  void twoIncrementsPinned() {
    try (Gate gate = Gate.at("counter::add::after_read").onlyPass(1).arm()) {
      Script script = Script.start().then("a").then("b").then(gate::open).then("a");
      Explorer.create().pin(script, run -> twoIncrements(run));
    }
  }

  @Test
  void passesTheFixedCode() {
    fixed = true;
    Exploration result = Explorer.create().explore(this::twoIncrements);

    assertThat(result.toString()).startsWith("6 schedules passed: exhaustive.");
    assertThat(result.pointsOn()).isTrue();
  }

  @Test
  void replaysAThousandTimesOutOfAThousand() {
    String token = failureOf(this::twoIncrements).token();

    for (int i = 0; i < 1000; i++) {
      assertThatThrownBy(() -> PATIENT.replay(token, this::twoIncrements))
          .isInstanceOfSatisfying(
              ScheduleFailure.class, again -> assertEquals(token, again.token()))
          .hasMessageContaining("expected: <2> but was: <1>");
    }
  }

  @Test
  void replayPassesOnceTheCodeIsFixed() {
    String token = failureOf(this::twoIncrements).token();
    fixed = true;

    assertThat(PATIENT.replay(token, this::twoIncrements).exhaustive()).isFalse();
  }

  @Test
  void tokenSurvivesUnrelatedEdits() {
    String token = failureOf(this::twoIncrements).token();
    YieldPoint added = YieldPoint.of("counter::add::before_read");
    Scenario edited = run -> {
      Counter counter = new Counter();
      run.executor("metrics").execute(() -> {});
      Executor b = run.executor("b");
      Executor a = run.executor("a");
      b.execute(() -> {});
      b.execute(() -> added.pass(b, () -> counter.increment(b)));
      run.executor("boot")
          .execute(() -> a.execute(() -> added.pass(a, () -> counter.increment(a))));
      run.drain();
      assertEquals(2, counter.value());
    };

    assertThatThrownBy(() -> PATIENT.replay(token, edited))
        .isInstanceOf(ScheduleFailure.class)
        .hasMessageContaining("expected: <2> but was: <1>");
  }

  @Test
  void tokenSaysWhenItNoLongerApplies() {
    String token = failureOf(this::twoIncrements).token();
    Scenario pointRemoved = run -> {
      run.executor("a").execute(() -> {});
      run.executor("b").execute(() -> {});
      run.drain();
    };

    assertThatThrownBy(() -> PATIENT.replay(token, pointRemoved))
        .isExactlyInstanceOf(AssertionError.class)
        .hasMessageContainingAll("no longer applies", "\"b\" from counter::add::after_read");
    assertThatThrownBy(() -> PATIENT.replay(token, run -> run.executor("b").execute(() -> {})))
        .hasMessageContainingAll("no longer applies", "turn 1 of 4 runs \"a\"");
  }

  @Test
  void scriptGoesOnIfAFixKeepsAnExecutorIdleWhileTheGateHolds() {
    try (Gate gate = Counter.READ.arm()) {
      PATIENT.pin(Script.start().then("a").then("b").then(gate::open).then("a"), run -> {
        Counter counter = new Counter();
        Executor a = run.executor("a");
        Executor b = run.executor("b");
        a.execute(() -> counter.increment(a).thenRunAsync(() -> counter.increment(b), b));
        run.drain();
        assertEquals(2, counter.value());
      });
    }
  }

  @Test
  void scriptSpansThePhasesOfABody() {
    Scenario scenario = run -> {
      run.executor("boot").execute(() -> {});
      run.drain();
      twoIncrements(run);
    };

    assertThat(failureOf(scenario))
        .hasMessageContainingAll(".then(\"boot\").thenWait().then(\"a\")", "run -> scenario(run)");
    try (Gate gate = Counter.READ.gate().onlyPass(1).arm()) {
      Script script = Script.start().then("boot").thenWait().then("a").then("b").then(gate::open);
      assertThatThrownBy(() -> PATIENT.pin(script, scenario))
          .hasMessageContaining("expected: <2> but was: <1>");
    }
  }

  @Test
  void scriptWithAMistypedNameFails() {
    fixed = true;
    assertThatThrownBy(() -> PATIENT.pin(Script.start().then("aa"), this::twoIncrements))
        .hasMessageContaining("nothing ran on \"aa\"");
  }

  private Counter newCounter() {
    AtomicInteger value = new AtomicInteger();
    return !fixed
        ? new Counter()
        : new Counter() {
          @Override
          CompletionStage<Void> increment(Executor loop) {
            return READ.pass(loop).thenRun(value::incrementAndGet);
          }

          @Override
          int value() {
            return value.get();
          }
        };
  }

  private static String withoutLineNumbers(String text) {
    return text.replaceAll("\\.java:\\d+", ".java");
  }
}
