package dev.interlock.agent.internal.track;

/**
 * The flags that some loop is known to wait for, by a hash of their names. Setting any other orders
 * nothing, and costs one read here.
 */
public final class PolledFlags {
  private static final int SLOTS = 1 << 14;
  private static final boolean[] POLLED = new boolean[SLOTS];

  private PolledFlags() {}

  /** Adds a flag, before the class of its loop is defined. */
  public static void add(String flag) {
    POLLED[flag.hashCode() & (SLOTS - 1)] = true;
  }

  static boolean mayContain(String flag) {
    return POLLED[flag.hashCode() & (SLOTS - 1)];
  }
}
