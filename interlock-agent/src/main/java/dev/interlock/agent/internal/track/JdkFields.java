package dev.interlock.agent.internal.track;

import java.lang.reflect.Field;

/** Reads what a getter would give, where a class of the host could override that getter. */
public final class JdkFields {
  private static final Field THREAD_ID = threadIdField();

  private JdkFields() {}

  /** Returns the id of a thread. */
  public static long threadId(Thread thread) {
    try {
      return THREAD_ID.getLong(thread);
    } catch (IllegalAccessException impossible) {
      throw new LinkageError("Thread.tid was opened", impossible);
    }
  }

  private static Field threadIdField() {
    try {
      Field field = Thread.class.getDeclaredField("tid");
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException absent) {
      throw new LinkageError("This JDK's threads have no tid", absent);
    }
  }
}
