package dev.interlock.agent.internal.track;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.concurrent.locks.AbstractQueuedSynchronizer.ConditionObject;

/** The private fields of the JDK that hooks read. */
public final class JdkFields {
  private static final VarHandle THREAD_ID = threadIdHandle();
  private static final Field CONDITION_LOCK = field(ConditionObject.class, "this$0");

  private JdkFields() {}

  /** Returns the id of a thread, whose class could override the getter. */
  public static long threadId(Thread thread) {
    return (long) THREAD_ID.get(thread);
  }

  private static VarHandle threadIdHandle() {
    try {
      return MethodHandles.privateLookupIn(Thread.class, MethodHandles.lookup())
          .findVarHandle(Thread.class, "tid", long.class);
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError("This JDK's threads have no tid", absent);
    }
  }

  /** Returns the synchronizer of a condition, or else the object itself. */
  static Object lockOf(Object awaited) {
    return awaited instanceof ConditionObject ? read(CONDITION_LOCK, awaited) : awaited;
  }

  private static Object read(Field field, Object from) {
    try {
      return field.get(from);
    } catch (IllegalAccessException impossible) {
      throw new LinkageError(field + " was opened", impossible);
    }
  }

  private static Field field(Class<?> type, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException absent) {
      throw new LinkageError("This JDK's " + type + " has no " + name, absent);
    }
  }
}
