package dev.interlock.junit;

import static dev.interlock.junit.OwnershipTest.FLUSH;
import static dev.interlock.junit.OwnershipTest.injected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.interlock.lock.LockOrder;
import dev.interlock.lock.Mutex;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The places, other than a test method, where JUnit runs the user's code. */
class LifeCycleTest {
  private static final LockOrder ORDER = LockOrder.of("cycle_outer > cycle_inner");

  /** Swallows the exception, so that only the finding is left. */
  static void breakOrder() throws Exception {
    FindingsTest.breakOrderOn(ParallelTest.NEW_THREAD, ORDER, "cycle");
  }

  static void leak(String name) {
    Mutex.of(name, "").asLock().lock();
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class BrokenBeforeAll {
    @BeforeAll
    static void start() throws Exception {
      breakOrder();
    }

    @Test
    void neverRuns() {}
  }

  @InterlockTest
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  @EnabledIf(Outcomes.SAMPLE)
  static class BrokenAfterAll {
    @Test
    void passes() {}

    @AfterAll
    void stop() throws Exception {
      breakOrder();
    }
  }

  @Test
  void aFindingInAMethodOfTheClassFailsTheClass() {
    Outcomes outcomes = Outcomes.of(Map.of(), BrokenBeforeAll.class, BrokenAfterAll.class);

    assertThat(outcomes.failure("LifeCycleTest$BrokenBeforeAll"))
        .hasMessageStartingWith("order-violation");
    assertThat(outcomes.failure("LifeCycleTest$BrokenAfterAll"))
        .hasMessageStartingWith("order-violation");
    outcomes.assertPassed("passes");
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class Endings {
    private boolean inTearDown;
    private boolean inClose;

    @AutoClose
    final AutoCloseable server = () -> breakOrderIf(inClose);

    static void breakOrderIf(boolean wanted) throws Exception {
      if (wanted) {
        breakOrder();
      }
    }

    @Test
    void closesBadly() {
      inClose = true;
    }

    @Test
    void tearsDownBadly() {
      inTearDown = true;
    }

    @Test
    void abortsAfterAFinding() throws Exception {
      breakOrder();
      assumeTrue(false);
    }

    @AfterEach
    void tearDown() throws Exception {
      breakOrderIf(inTearDown);
    }
  }

  @Test
  void aFindingCountsOnceHoweverTheTestEnds() {
    Outcomes outcomes = Outcomes.of(Endings.class);

    assertThat(outcomes.failure("closesBadly")).hasStackTraceContaining("order-violation");
    assertThat(outcomes.failure("tearsDownBadly"))
        .hasMessageStartingWith("order-violation")
        .hasNoSuppressedExceptions();
    assertThat(outcomes.failure("abortsAfterAFinding")).hasMessageStartingWith("order-violation");
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class Dynamic {
    final Thread ofConstructor = Thread.currentThread();
    Thread ofSetUp;

    @BeforeEach
    void setUp() {
      ofSetUp = Thread.currentThread();
    }

    @TestFactory
    Stream<DynamicTest> factory() {
      return Stream.of(
          dynamicTest("breaks", LifeCycleTest::breakOrder),
          dynamicTest("behaves", () -> {}),
          dynamicTest("leaks", () -> leak("cycle_dynamic")),
          dynamicTest(
              "shares",
              () -> assertThat(Thread.currentThread()).isSameAs(ofSetUp).isSameAs(ofConstructor)));
    }
  }

  @Test
  void aDynamicTestAnswersForItsOwnFindings() {
    Outcomes outcomes = Outcomes.of(Dynamic.class);

    assertThat(outcomes.failure("breaks")).hasMessageStartingWith("order-violation");
    assertThat(outcomes.failure("leaks")).hasMessageStartingWith("abandoned-lock");
    outcomes.assertPassed("behaves");
  }

  @Test
  void theConstructorAndDynamicTestsShareTheThreadOfTheSetUp() {
    Outcomes.of(Dynamic.class).assertPassed("shares");
  }

  @InterlockTest(deadline = 0)
  @TestMethodOrder(MethodOrderer.MethodName.class)
  @EnabledIf(Outcomes.SAMPLE)
  static class OnJUnitsThread {
    @Test
    void first() {
      leak("cycle_first");
    }

    @Test
    void second() {}

    @Test
    @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void separate() {
      leak("cycle_separate");
    }
  }

  @Test
  void aLeakedLockFailsTheTestThatTookItAndNoLaterOne() {
    // In parallel, JUnit's thread is not this one, which would otherwise keep the lock.
    Outcomes outcomes = Outcomes.of(Outcomes.PARALLEL, OnJUnitsThread.class);

    assertThat(outcomes.failure("first")).hasMessageContaining("held \"cycle_first\"");
    outcomes.assertPassed("second");
    assertThat(outcomes.failure("separate")).hasMessageContaining("held \"cycle_separate\"");
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class NeverStarts {
    NeverStarts() {
      FLUSH.configure("return(left)");
    }

    @Test
    @Disabled("is constructed all the same")
    void skipped() {}
  }

  @Test
  void aSkippedTestIsCleanedUpEvenIfJUnitClosesNoAutoCloseable() {
    Outcomes.of(
        Map.of("junit.jupiter.extensions.store.close.autocloseable.enabled", "false"),
        NeverStarts.class);

    assertThat(injected()).isEqualTo("nothing");
  }

  @InterlockTest
  @ParameterizedClass
  @ValueSource(strings = {"a", "b", "c"})
  @EnabledIf(Outcomes.SAMPLE)
  static class Template {
    static final AtomicInteger RUNNING = new AtomicInteger();
    static final AtomicInteger PASSED = new AtomicInteger();

    @Parameter
    String text;

    @RepeatedTest(value = 3, name = "outer")
    void arms() {
      assertThat(RUNNING.incrementAndGet()).isOne();
      assertThat(injected()).isEqualTo("nothing");
      FLUSH.configure("return(" + text + ")");
      assertThat(injected()).isEqualTo(text);
      RUNNING.decrementAndGet();
      PASSED.incrementAndGet();
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class Inner {
      @RepeatedTest(value = 2, name = "inner")
      void alsoArms() {
        arms();
      }
    }
  }

  @Test
  void theInvocationsOfAClassTemplateTakeTurnsInOneSessionAfterAnother() {
    for (String detection : new String[] {"true", "false"}) {
      Map<String, String> parameters = new HashMap<>(Outcomes.PARALLEL);
      parameters.put("junit.jupiter.extensions.autodetection.enabled", detection);
      Template.PASSED.set(0);

      Outcomes.of(parameters, Template.class).assertAllPassed(2);
      assertThat(Template.PASSED).hasValue(15);
    }
  }
}
