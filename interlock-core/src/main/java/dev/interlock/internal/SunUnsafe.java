package dev.interlock.internal;

import java.lang.reflect.Field;

/**
 * Reaches {@code sun.misc.Unsafe} by reflection, since naming it is a warning that cannot be
 * suppressed.
 */
public final class SunUnsafe {
  private SunUnsafe() {}

  /** Returns its instance. */
  public static Object get() throws ReflectiveOperationException {
    Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    return instance.get(null);
  }

  /** Returns the offset of a field that is not static. From JDK 24 this prints a warning. */
  public static long offsetOf(Field field) throws ReflectiveOperationException {
    Object unsafe = get();
    return (long)
        unsafe.getClass().getMethod("objectFieldOffset", Field.class).invoke(unsafe, field);
  }
}
