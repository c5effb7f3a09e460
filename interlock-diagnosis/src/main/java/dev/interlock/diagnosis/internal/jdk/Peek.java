package dev.interlock.diagnosis.internal.jdk;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One private field of a JDK class. Where this JDK has no such field, every read gives null, so
 * that an unknown JDK costs knowledge and never correctness.
 */
public final class Peek {
  private final @Nullable Field field;

  private Peek(@Nullable Field field) {
    this.field = field;
  }

  public static Peek at(String className, String name) {
    try {
      Field field = Class.forName(className, false, null).getDeclaredField(name);
      return new Peek(field.trySetAccessible() ? field : null);
    } catch (ReflectiveOperationException absent) {
      return new Peek(null);
    }
  }

  /** Returns a method of a JDK class, or null if this JDK lacks it. */
  static @Nullable Method method(String className, String name, Class<?>... parameters) {
    try {
      Method method = Class.forName(className, false, null).getDeclaredMethod(name, parameters);
      return method.trySetAccessible() ? method : null;
    } catch (ReflectiveOperationException absent) {
      return null;
    }
  }

  /** Calls a method that {@link #method} gave; null if there is none or it fails. */
  static @Nullable Object call(
      @Nullable Method method, @Nullable Object target, Object... arguments) {
    try {
      return method == null ? null : method.invoke(target, arguments);
    } catch (ReflectiveOperationException failed) {
      return null;
    }
  }

  /** Returns whether the object has this field. */
  public boolean isIn(@Nullable Object object) {
    return field != null && field.getDeclaringClass().isInstance(object);
  }

  /** Returns the field's value, or null if the object is null or of another class. */
  public @Nullable Object of(@Nullable Object object) {
    try {
      return field != null && isIn(object) ? field.get(object) : null;
    } catch (IllegalAccessException closed) {
      return null;
    }
  }

  public @Nullable Thread thread(@Nullable Object object) {
    return of(object) instanceof Thread thread ? thread : null;
  }

  public long number(@Nullable Object object) {
    return of(object) instanceof Number number ? number.longValue() : 0;
  }

  /** Returns the elements of an array field, nulls included. */
  List<@Nullable Object> elements(@Nullable Object object) {
    return of(object) instanceof Object[] array ? Arrays.asList(array) : List.of();
  }
}
