package dev.interlock.internal.lock;

import dev.interlock.internal.Flags;
import dev.interlock.internal.Registration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Whether locks are strict: a broken order throws, and every acquisition records its site. */
public final class Strictness {
  private static final boolean ALWAYS = Flags.isOn("interlock.strict");
  private static final List<BooleanSupplier> SCOPES = new CopyOnWriteArrayList<>();

  private Strictness() {}

  /**
   * Makes locks strict on the threads for which {@code appliesToCurrentThread} holds, until the
   * result is closed.
   */
  public static Registration open(BooleanSupplier appliesToCurrentThread) {
    SCOPES.add(appliesToCurrentThread);
    CoarseClock.stop();
    return () -> SCOPES.remove(appliesToCurrentThread);
  }

  /**
   * Returns whether any thread may be strict. The fast path, which does not ask, stays closed
   * meanwhile.
   */
  static boolean isPossible() {
    return ALWAYS || !SCOPES.isEmpty();
  }

  static boolean applies() {
    return ALWAYS || (!SCOPES.isEmpty() && SCOPES.stream().anyMatch(BooleanSupplier::getAsBoolean));
  }
}
