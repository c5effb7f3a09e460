package dev.interlock.diagnosis.internal.jdk;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** The ids by which the JVM knows threads. A subclass may override {@code getId}, and some do. */
public final class ThreadIds {
  private static final @Nullable Method THREAD_ID = Peek.method("java.lang.Thread", "threadId");

  private ThreadIds() {}

  public static long of(Thread thread) {
    Class<?> type = thread.getClass();
    if (type == Thread.class || type.getClassLoader() == null) {
      return thread.getId();
    }
    Object id = THREAD_ID != null ? Peek.call(THREAD_ID, thread) : BeforeJdk19.ID.of(thread);
    return id instanceof Long number ? number : thread.getId();
  }

  private static final class BeforeJdk19 {
    static final Peek ID = Peek.at("java.lang.Thread", "tid");
  }
}
