package dev.interlock.internal.point;

import dev.interlock.internal.Registration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The installed interceptors, asked in turn. */
final class Interceptors {
  private static final List<Interceptor> INSTALLED = new CopyOnWriteArrayList<>();

  private Interceptors() {}

  static Registration add(Interceptor interceptor) {
    INSTALLED.add(interceptor);
    Site.newEpoch();
    return () -> INSTALLED.remove(interceptor);
  }

  static boolean any() {
    return !INSTALLED.isEmpty();
  }

  static boolean suspend(String point, Executor executor, Runnable resume) {
    for (Interceptor interceptor : INSTALLED) {
      if (interceptor.suspend(point, executor, resume)) {
        return true;
      }
    }
    return false;
  }

  static void block(String point) {
    for (Interceptor interceptor : INSTALLED) {
      interceptor.block(point);
    }
  }

  static @Nullable Action hit(String failpoint, boolean canReturn) {
    for (Interceptor interceptor : INSTALLED) {
      Action action = interceptor.hit(failpoint, canReturn);
      if (action != null) {
        return action;
      }
    }
    return null;
  }
}
