package dev.interlock.internal.bridge;

import dev.interlock.finding.Finding;
import dev.interlock.internal.Log;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells the agent what Interlock's own locks do, so that it sees them in one graph with the JDK's.
 * The agent has its own copy of this library, so only JDK types cross. Without an agent each method
 * is a test of a constant, which the JIT removes.
 */
public final class AgentLink {
  /** Changes whenever the meaning of anything that crosses the bridge does. */
  public static final int VERSION = 1;

  /** In the flags of a lock event: the lock was released, not taken. */
  public static final int RELEASED = 1;

  /** In the flags of a lock event: the access is shared. */
  public static final int SHARED = 2;

  /** In the flags of a lock event: the thread would have given up rather than wait for ever. */
  public static final int TRIED = 4;

  private static final @Nullable List<?> ENDS = register();
  private static final @Nullable ObjIntConsumer<Object> LOCKS = end(0);
  private static final @Nullable Consumer<List<?>> FINDINGS = end(1);

  private AgentLink() {}

  /**
   * Returns whether there is an agent to tell. The locks then keep off their fast path, which tells
   * nobody.
   */
  public static boolean isLinked() {
    return LOCKS != null;
  }

  /**
   * Notes that the current thread has taken a lock.
   *
   * @param lock what its waiters park on; its {@code toString} gives its quoted name
   * @param untimed whether the thread was ready to wait for ever
   */
  public static void acquired(Object lock, boolean shared, boolean untimed) {
    if (LOCKS != null) {
      tell(LOCKS, lock, (shared ? SHARED : 0) | (untimed ? 0 : TRIED));
    }
  }

  /** Notes that the current thread has undone one {@link #acquired}. */
  public static void released(Object lock, boolean shared) {
    if (LOCKS != null) {
      tell(LOCKS, lock, (shared ? SHARED : 0) | RELEASED);
    }
  }

  /** Passes a new finding on to the agent's report. */
  public static void found(Finding finding) {
    if (FINDINGS != null) {
      FINDINGS.accept(PlainFinding.flatten(finding));
    }
  }

  private static void tell(ObjIntConsumer<Object> agent, Object lock, int flags) {
    try {
      agent.accept(lock, flags);
    } catch (VirtualMachineError noRoom) {
      // The lock has changed hands, and its caller must learn of that.
    }
  }

  private static @Nullable List<?> register() {
    try {
      Object ends = Class.forName("java.interlock.Hooks", false, null)
          .getMethod("link", int.class, Class.class)
          .invoke(null, VERSION, AgentLink.class);
      if (ends instanceof String mismatch) {
        Log.warn(mismatch);
        return null;
      }
      return (List<?>) ends;
    } catch (ReflectiveOperationException | SecurityException noAgent) {
      return null;
    }
  }

  // The version vouches for the types.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> @Nullable T end(int index) {
    return ENDS == null ? null : (T) ENDS.get(index);
  }
}
