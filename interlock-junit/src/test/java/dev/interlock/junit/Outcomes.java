package dev.interlock.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs sample test classes in a launcher of their own, and keeps the results by display name. */
final class Outcomes implements TestExecutionListener {
  /** Keeps samples, many of which must fail, out of an ordinary run. */
  static final String SAMPLE = "dev.interlock.junit.Outcomes#isRunning";

  static final Map<String, String> PARALLEL = Map.of(
      "junit.jupiter.execution.parallel.enabled", "true",
      "junit.jupiter.execution.parallel.mode.default", "concurrent",
      "junit.jupiter.execution.parallel.config.strategy", "fixed",
      "junit.jupiter.execution.parallel.config.fixed.parallelism", "6");

  private static volatile boolean running;

  private final Map<String, TestExecutionResult> results = new ConcurrentHashMap<>();

  static boolean isRunning() {
    return running;
  }

  static Outcomes of(Class<?> sample) {
    return of(Map.of(), sample);
  }

  static Outcomes of(Map<String, String> parameters, Class<?>... samples) {
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request().configurationParameters(parameters);
    for (Class<?> sample : samples) {
      request.selectors(DiscoverySelectors.selectClass(sample));
    }
    Outcomes outcomes = new Outcomes();
    running = true;
    try {
      LauncherFactory.create().execute(request.build(), outcomes);
    } finally {
      running = false;
    }
    return outcomes;
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest() || result.getThrowable().isPresent()) {
      results.put(test.getDisplayName().replaceAll("\\(.*", ""), result);
    }
  }

  Throwable failure(String test) {
    assertThat(results).containsKey(test);
    assertThat(results.get(test).getThrowable()).as("the failure of " + test).isPresent();
    return results.get(test).getThrowable().orElseThrow();
  }

  void assertPassed(String... tests) {
    assertThat(results).containsKeys(tests);
    for (String test : tests) {
      results.get(test).getThrowable().ifPresent(failure -> {
        throw new AssertionError(test + " failed", failure);
      });
    }
  }

  void assertAllPassed(int count) {
    assertPassed(results.keySet().toArray(String[]::new));
    assertThat(results).hasSize(count);
  }
}
