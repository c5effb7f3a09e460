package dev.interlock.junit.internal;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Tells whether a framework runs a test in a transaction. It binds that to JUnit's thread, so on
 * any other the test would commit what is meant to be rolled back.
 */
final class Transactions {
  /** Spring's and Jakarta's annotations share this name. */
  private static final String MARK = "Transactional";

  private Transactions() {}

  /** Searches as Spring does: the method, supertypes, enclosing classes and meta-annotations. */
  static boolean surround(ExtensionContext context) {
    Deque<AnnotatedElement> pending = new ArrayDeque<>(context.getEnclosingTestClasses());
    pending.add(context.getRequiredTestClass());
    context.getTestMethod().ifPresent(pending::add);
    Set<AnnotatedElement> seen = new HashSet<>();
    for (AnnotatedElement element = pending.poll(); element != null; element = pending.poll()) {
      if (!seen.add(element)) {
        continue;
      }
      for (Annotation annotation : element.getDeclaredAnnotations()) {
        if (annotation.annotationType().getSimpleName().equals(MARK)) {
          return true;
        }
        pending.add(annotation.annotationType());
      }
      if (element instanceof Class<?> type) {
        pending.addAll(List.of(type.getInterfaces()));
        if (type.getSuperclass() != null) {
          pending.add(type.getSuperclass());
        }
      }
    }
    return false;
  }
}
