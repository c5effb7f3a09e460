package dev.interlock.diagnosis.internal.jdk;

import dev.interlock.internal.SunUnsafe;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Reads fields through {@code sun.misc.Unsafe}, which the JDK leaves open to libraries. From JDK 24
 * on it prints a warning into the host's output, so there it is not used.
 */
final class UnsafeReads {
  private static final int FIRST_TO_WARN = 24;

  private UnsafeReads() {}

  /** Returns a reader of an instance field, or null if there is none to be had. */
  static Peek.@Nullable Reader of(Field field) {
    if (Runtime.version().feature() >= FIRST_TO_WARN) {
      return null;
    }
    try {
      Object unsafe = SunUnsafe.get();
      long offset = SunUnsafe.offsetOf(field);
      Method getter =
          unsafe.getClass().getMethod(getterOf(field.getType()), Object.class, long.class);
      return object -> getter.invoke(unsafe, object, offset);
    } catch (ReflectiveOperationException | RuntimeException unavailable) {
      return null;
    }
  }

  private static String getterOf(Class<?> type) {
    String name = type.isPrimitive() ? type.getName() : "object";
    return "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
