package dev.interlock.junit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests whose framework binds a transaction to JUnit's thread. */
class BoundThreadTest {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Transactional {}

  @Transactional
  @Retention(RetentionPolicy.RUNTIME)
  @interface DatabaseTest {}

  @DatabaseTest
  abstract static class Base {
    Thread ofTransaction;

    @RegisterExtension
    final BeforeEachCallback framework = context -> ofTransaction = Thread.currentThread();
  }

  @InterlockTest
  @EnabledIf(Outcomes.SAMPLE)
  static class Sample extends Base {
    @Test
    void writes() {
      assertThat(Thread.currentThread()).isSameAs(ofTransaction);
    }

    @Nested
    class Inner {
      @Test
      void nested() {
        writes();
      }
    }
  }

  @Test
  void aTransactionalTestRunsInItsTransaction() {
    Outcomes.of(Sample.class).assertAllPassed(2);
  }

  @EnabledIf(Outcomes.SAMPLE)
  static class Hangs extends Base {
    static volatile boolean cleanTearDown;

    @InterlockTest(deadline = 300, unit = MILLISECONDS)
    void waits() throws InterruptedException {
      new CountDownLatch(1).await();
    }

    @AfterEach
    void tearDown() {
      cleanTearDown = Thread.currentThread() == ofTransaction && !Thread.interrupted();
    }
  }

  @Test
  void itStillHasItsDeadline() {
    assertThat(Outcomes.of(Hangs.class).failure("waits"))
        .hasMessageContainingAll("Hangs.waits did not finish within 300 ms", "Nothing is parked");
    assertThat(Hangs.cleanTearDown).isTrue();
  }
}
