package dev.interlock.junit.internal;

import dev.interlock.internal.point.Durations;
import dev.interlock.junit.InterlockTest;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * What the nearest {@link InterlockTest} asks for.
 *
 * @param deadline zero for none
 * @param boundToThread whether another extension keeps the test's transaction on JUnit's thread
 */
record Settings(Duration deadline, boolean ownThreads, boolean boundToThread) {
  private static final String DEADLINE_PARAMETER = "interlock.junit.deadline";
  private static final Duration LEAST_FOR_A_CONSTRUCTOR = Duration.ofSeconds(30);

  static Settings of(ExtensionContext context) {
    InterlockTest nearest = nearest(
        context.getTestMethod(), context.getRequiredTestClass(), context.getEnclosingTestClasses());
    if (nearest.deadline() < 0) {
      throw new ExtensionConfigurationException(
          "The deadline of @InterlockTest cannot be negative: " + nearest.deadline());
    }
    long nanos = nearest.deadline() == 0
        ? 0
        : context
            .getConfigurationParameter(DEADLINE_PARAMETER)
            .map(Settings::parseDeadline)
            .orElse(nearest.unit().toNanos(nearest.deadline()));
    return new Settings(
        Duration.ofNanos(nanos), nearest.ownThreads(), Transactions.surround(context));
  }

  /** A constructor pays for loading classes, which a short deadline is not meant to cover. */
  Duration constructorDeadline() {
    return deadline.isZero() || deadline.compareTo(LEAST_FOR_A_CONSTRUCTOR) > 0
        ? deadline
        : LEAST_FOR_A_CONSTRUCTOR;
  }

  static InterlockTest nearest(Optional<Method> method, Class<?> type, List<Class<?>> enclosing) {
    return AnnotationSupport.findAnnotation(method, InterlockTest.class)
        .or(() -> AnnotationSupport.findAnnotation(type, InterlockTest.class, enclosing))
        .orElseThrow(() -> new ExtensionConfigurationException(
            "Use @InterlockTest, rather than naming its extension, in " + type.getName()));
  }

  private static long parseDeadline(String text) {
    try {
      return Durations.nanos(text.strip());
    } catch (IllegalArgumentException bad) {
      throw new ExtensionConfigurationException(DEADLINE_PARAMETER + ": " + bad.getMessage(), bad);
    }
  }
}
