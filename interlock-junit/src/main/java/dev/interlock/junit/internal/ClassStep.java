package dev.interlock.junit.internal;

import dev.interlock.finding.Finding;
import dev.interlock.internal.Registration;
import dev.interlock.internal.finding.FindingStore;
import dev.interlock.internal.lock.Strictness;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;

/**
 * Code that runs once for a class, such as a {@code BeforeAll} method. It has no scope, so what it
 * arms is process-wide. But locks are strict on its thread and on those that it starts, and a
 * finding there fails it.
 */
final class ClassStep {
  private final InheritableThreadLocal<@Nullable Boolean> inside = new InheritableThreadLocal<>();
  private final SeenFindings findings = new SeenFindings();

  private ClassStep() {}

  static <T extends @Nullable Object> T run(
      String name, Settings settings, Duration deadline, Invocation<T> code) throws Throwable {
    PointsOn.require();
    ClassStep step = new ClassStep();
    T result;
    try (TestThread thread = new TestThread(name, settings, null);
        Registration strict = Strictness.open(step::isInside);
        Registration observing = FindingStore.observe(step::observe)) {
      result = thread.run(name, deadline, () -> step.proceed(code));
    }
    TestRun.failIfAny(step.findings.takeUnexpected());
    return result;
  }

  private <T extends @Nullable Object> T proceed(Invocation<T> code) throws Throwable {
    inside.set(true);
    try {
      return code.proceed();
    } finally {
      inside.remove();
    }
  }

  private boolean isInside() {
    return inside.get() != null;
  }

  private void observe(Finding finding) {
    if (isInside()) {
      findings.add(finding);
    }
  }
}
