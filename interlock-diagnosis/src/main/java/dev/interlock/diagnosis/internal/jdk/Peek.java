package dev.interlock.diagnosis.internal.jdk;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One private field of a JDK class. Where this JDK has no such field, or keeps it closed, every
 * read gives null, so that an unknown JDK costs knowledge and never correctness.
 */
public final class Peek {
  private static final Peek ABSENT = new Peek(Void.class, object -> null);

  private final Class<?> owner;
  private final Reader reader;

  /** Reads the field of an object that is known to have it. */
  interface Reader {
    @Nullable
    Object read(Object object) throws ReflectiveOperationException;
  }

  private Peek(Class<?> owner, Reader reader) {
    this.owner = owner;
    this.reader = reader;
  }

  public static Peek at(String className, String name) {
    try {
      Field field = Class.forName(className, false, null).getDeclaredField(name);
      Reader reader = field.trySetAccessible() ? field::get : UnsafeReads.of(field);
      return reader == null ? ABSENT : new Peek(field.getDeclaringClass(), reader);
    } catch (ReflectiveOperationException absent) {
      return ABSENT;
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
    return owner.isInstance(object);
  }

  /** Returns the field's value, or null if the object is null or of another class. */
  public @Nullable Object of(@Nullable Object object) {
    try {
      return object != null && isIn(object) ? reader.read(object) : null;
    } catch (ReflectiveOperationException closed) {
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
