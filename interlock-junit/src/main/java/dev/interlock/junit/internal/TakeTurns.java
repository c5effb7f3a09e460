package dev.interlock.junit.internal;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.parallel.ResourceLocksProvider;
import org.junit.jupiter.api.parallel.Resources;

/**
 * Has JUnit run a test alone unless it keeps to its own threads.
 *
 * <p>This is decided before the test starts because nothing later can decide it. A shared pool
 * starts its threads lazily, on behalf of whichever test uses it first, so such a thread looks just
 * like one of that test's own. And a test that arms nothing can still run into another's gate.
 */
public final class TakeTurns implements ResourceLocksProvider {
  /** Called by JUnit. */
  public TakeTurns() {}

  @Override
  public Set<Lock> provideForMethod(List<Class<?>> enclosing, Class<?> type, Method method) {
    return Settings.nearest(Optional.of(method), type, enclosing).ownThreads()
        ? Set.of()
        : Set.of(new Lock(Resources.GLOBAL));
  }
}
