package dev.interlock.watchdog.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * JDK 17 remembers, strongly, the last type that it made {@code equals}, {@code hashCode} or
 * {@code toString} for in a record, and so keeps that type's class loader. Later JDKs do so softly.
 */
final class RecordCaches {
  private RecordCaches() {}

  /** Has each of the three made once more, for a type of the JDK's own. */
  static void flush() {
    if (Runtime.version().feature() > 17) {
      return;
    }
    try {
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(
            MethodHandles.lookup(),
            method,
            MethodHandle.class,
            String.class,
            "text",
            MethodHandles.identity(String.class));
      }
    } catch (Throwable refused) {
      // The loader then stays until the host next links a record's method.
    }
  }
}
