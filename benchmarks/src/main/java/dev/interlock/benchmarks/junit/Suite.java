package dev.interlock.benchmarks.junit;

import dev.interlock.benchmarks.harness.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs a class of tests, which must pass, and reports their mean time and the longest. */
public final class Suite implements TestExecutionListener {
  /** Microseconds from the end of one test to the end of the next, so JUnit's own work counts. */
  static final String EACH = "each";

  /** Seconds from the start of a test to its end. */
  public static final String SLOWEST = "slowest";

  private final List<Long> ends = new ArrayList<>();
  private final List<Throwable> failures = new ArrayList<>();
  private long started;
  private long slowest;

  private Suite() {}

  /** Takes the name of the class, and the number of idle threads to start first. */
  public static void main(String[] arguments) {
    for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
      Thread idle = new Thread(new FutureTask<>(new LinkedBlockingQueue<>()::take));
      idle.setDaemon(true);
      idle.start();
    }
    Suite suite = new Suite();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(arguments[0]))
                .build(),
            suite);
    suite.report();
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    started = System.nanoTime();
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    result.getThrowable().ifPresent(failures::add);
    if (test.isTest()) {
      long now = System.nanoTime();
      ends.add(now);
      slowest = Math.max(slowest, now - started);
    }
  }

  private void report() {
    if (ends.isEmpty() || !failures.isEmpty()) {
      throw new IllegalStateException(
          "The tests did not pass", failures.stream().findFirst().orElse(null));
    }
    int last = ends.size() - 1;
    Program.report(EACH, (double) (ends.get(last) - ends.get(0)) / 1e3 / last);
    Program.report(SLOWEST, (double) slowest / 1e9);
  }
}
