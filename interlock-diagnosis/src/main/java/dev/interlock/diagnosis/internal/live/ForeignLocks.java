package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.snapshot.Source;
import dev.interlock.internal.lock.ThreadLocks;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Interlock's locks as the probe sees them: they belong to the target's own copy of the core, so
 * that is asked by reflection, and its records are copied into the probe's.
 */
public final class ForeignLocks {
  private static final String INSPECTOR = "dev.interlock.internal.lock.LockInspector";

  private ForeignLocks() {}

  /** Returns a source for each copy of the core that has made a lock. */
  public static List<Source> among(Class<?>[] loaded) {
    List<Source> sources = new ArrayList<>();
    for (Class<?> type : loaded) {
      if (type.getName().equals(Waits.INTERLOCK_LOCK)) {
        sources.add(new InterlockLocks(
            () -> ask(type.getClassLoader()), "interlock " + sources.size() + " "));
      }
    }
    return sources;
  }

  /** A version that answers in another shape is left to what the JVM tells of its locks. */
  private static List<ThreadLocks> ask(ClassLoader core) {
    try {
      Object answer = Class.forName(INSPECTOR, true, core).getMethod("threads").invoke(null);
      List<ThreadLocks> threads = new ArrayList<>();
      for (Object thread : (List<?>) answer) {
        threads.add((ThreadLocks) copyRecord(thread));
      }
      return threads;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError otherVersion) {
      return List.of();
    }
  }

  private static @Nullable Object copy(@Nullable Object value) throws ReflectiveOperationException {
    if (value instanceof List<?> list) {
      List<@Nullable Object> copies = new ArrayList<>();
      for (Object element : list) {
        copies.add(copy(element));
      }
      return copies;
    }
    if (value instanceof Enum<?> constant) {
      return Class.forName(constant.getDeclaringClass().getName())
          .getField(constant.name())
          .get(null);
    }
    return value instanceof Record ? copyRecord(value) : value;
  }

  private static Object copyRecord(Object value) throws ReflectiveOperationException {
    Class<?> own = Class.forName(value.getClass().getName());
    RecordComponent[] parts = own.getRecordComponents();
    Class<?>[] types = new Class<?>[parts.length];
    @Nullable Object[] values = new Object[parts.length];
    for (int i = 0; i < parts.length; i++) {
      types[i] = parts[i].getType();
      values[i] = copy(value.getClass().getMethod(parts[i].getName()).invoke(value));
    }
    return own.getConstructor(types).newInstance(values);
  }
}
