package dev.interlock.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.interlock.point.Failpoint;
import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opentest4j.TestAbortedException;

class OwnershipTest {
  // Touched by a class without the annotation, in a JVM without the flag.
  static final YieldPoint POINT = YieldPoint.of("owned::submit::before_write");
  static final Failpoint FLUSH = Failpoint.of("owned::submit::before_flush");

  static CompletableFuture<Void> pass() {
    return POINT.pass(Runnable::run).toCompletableFuture();
  }

  static String injected() {
    return FLUSH.hit(text -> text).orElse("nothing");
  }

  @AfterEach
  void nothingIsLeftArmed() {
    assertThat(pass()).isDone();
    assertThat(injected()).isEqualTo("nothing");
  }

  @Test
  void theLauncherSessionTurnsPointsOn() throws Exception {
    try (Gate gate = POINT.arm()) {
      assertThat(pass()).isNotDone();
      gate.awaitArrival(Duration.ZERO);
    }
  }

  @EnabledIf(Outcomes.SAMPLE)
  static class Careless {
    static final List<Boolean> releasedBeforeTearDown = new CopyOnWriteArrayList<>();
    CompletableFuture<Void> task;

    @InterlockTest
    void failsWithThingsArmed() {
      POINT.arm();
      FLUSH.configure("return(full)");
      task = pass();
      assertThat(task).isNotDone();
      throw new IllegalStateException("its own failure");
    }

    @InterlockTest
    void armsOnAnotherThread() {
      CompletableFuture.runAsync(POINT::arm).join();
      task = pass();
    }

    @InterlockTest
    void mistypesAGate() {
      Gate.arm("owned::submit::before_wirte");
    }

    @InterlockTest
    void mistypesAFailpoint() {
      Failpoint.configure("owned::submit::before_flash", "panic").close();
    }

    @InterlockTest
    void aborts() {
      POINT.arm();
      assumeTrue(false);
    }

    @AfterEach
    void tearDown() {
      if (task != null) {
        releasedBeforeTearDown.add(task.isDone());
      }
    }
  }

  @Test
  void whatATestArmsIsDisarmedBeforeItsTearDownAndFailsItIfItTestedNothing() {
    Careless.releasedBeforeTearDown.clear();
    Outcomes outcomes = Outcomes.of(Careless.class);

    assertThat(outcomes.failure("failsWithThingsArmed"))
        .hasMessage("its own failure")
        .hasNoSuppressedExceptions();
    outcomes.assertPassed("armsOnAnotherThread");
    assertThat(Careless.releasedBeforeTearDown).containsExactly(true, true);
    assertThat(outcomes.failure("mistypesAGate"))
        .hasMessageContainingAll("never reached", "Did you mean \"owned::submit::before_write\"");
    assertThat(outcomes.failure("mistypesAFailpoint"))
        .hasMessageContaining("Did you mean \"owned::submit::before_flush\"");
    assertThat(outcomes.failure("aborts")).isInstanceOf(TestAbortedException.class);
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class BrokenSetUp {
    CompletableFuture<Void> task;

    @BeforeEach
    void setUp() {
      POINT.arm();
      task = pass();
      throw new IllegalStateException("set-up");
    }

    @Test
    void neverRuns() {}

    @AfterEach
    void tearDown() {
      assertThat(task).isDone();
    }
  }

  @Test
  void aFailedSetUpIsDisarmedBeforeTheTearDown() {
    assertThat(Outcomes.of(BrokenSetUp.class).failure("neverRuns"))
        .hasMessage("set-up")
        .hasNoSuppressedExceptions();
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class ArmsInAField {
    final Gate gate = POINT.arm();

    @Test
    void plain() {
      assertThat(pass()).isNotDone();
      assertThat(gate.arrivals()).isOne();
    }

    @Test
    @Disabled("is constructed all the same")
    void skipped() {}

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void parameterized(int unused) {
      plain();
    }

    @TestFactory
    Stream<DynamicTest> factory() {
      return Stream.of(DynamicTest.dynamicTest("dynamic", this::plain));
    }

    @Nested
    class Inner {
      @Test
      void nested() {
        plain();
      }
    }
  }

  @Test
  void theAnnotationOnAClassCoversEveryFormOfTestAndItsFields() {
    Outcomes.of(ArmsInAField.class).assertAllPassed(5);
  }

  @EnabledIf(Outcomes.SAMPLE)
  static class OnATemplate {
    @InterlockTest
    @ParameterizedTest
    @ValueSource(strings = {"a", "b"})
    void parameterized(String text) {
      FLUSH.configure("return(" + text + ")");
      assertThat(injected()).isEqualTo(text);
    }
  }

  @Test
  void theAnnotationOnATemplateAddsNoRun() {
    Outcomes.of(OnATemplate.class).assertAllPassed(2);
  }

  @InterlockTest
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  @EnabledIf(Outcomes.SAMPLE)
  static class OverridesTheClass {
    Failpoint.Armed shared;

    @BeforeAll
    void configure() {
      shared = FLUSH.configure("return(class)");
    }

    @Test
    void overrides() {
      assertThat(injected()).isEqualTo("class");
      FLUSH.configure("return(test)");
      assertThat(injected()).isEqualTo("test");
    }

    @AfterAll
    void remove() {
      try (Failpoint.Armed closing = shared) {
        assertThat(injected()).isEqualTo("class");
      }
    }
  }

  @Test
  void aTestsChainHidesTheProcessWideOneOnlyWhileItRuns() {
    Outcomes.of(OverridesTheClass.class).assertAllPassed(1);
  }
}
