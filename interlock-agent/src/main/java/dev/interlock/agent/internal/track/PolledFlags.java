package dev.interlock.agent.internal.track;

import org.jspecify.annotations.Nullable;

/*
 * Overview. A flag is known by a hash of its name. Setting one that no loop waits for orders nothing,
 * and is soon ignored. Not at once, though: the class of its loop may yet be loaded, and the loop then
 * passes a flag that was set before. Threads count with no synchronisation, which only moves that limit.
 */
/** The order that rests on flags for which some loop waits. */
public final class PolledFlags {
  private static final int SLOTS = 1 << 14;
  private static final int EARLY_SETS = 16;

  /** Stands for the owner of every static flag. */
  private static final Object STATIC = new PolledFlags();

  private static final boolean[] POLLED = new boolean[SLOTS];
  private static final byte[] SETS = new byte[SLOTS];

  private PolledFlags() {}

  /** Adds a flag, before the class of its loop is defined. */
  public static void add(int flag) {
    POLLED[flag & (SLOTS - 1)] = true;
  }

  /**
   * Returns whether setting a flag needs no record. The JIT inlines this, as a {@link FastPath}.
   */
  public static boolean isIgnored(int flag) {
    int slot = flag & (SLOTS - 1);
    return SETS[slot] >= EARLY_SETS && !POLLED[slot];
  }

  /** Notes that the thread is about to set a flag, or that its loop has read one. */
  public static void used(@Nullable Object owner, int flag, boolean sets) {
    try {
      TrackedThread me = Threads.current();
      if (me.muted) {
        return;
      }
      Object on = owner != null ? owner : STATIC;
      if (sets) {
        set(me, on, flag);
      } else {
        HappensBefore.observeFlag(me, on, flag);
      }
    } catch (VirtualMachineError | LinkageError noRoom) {
      HappensBefore.lostOrder = true;
    }
  }

  private static void set(TrackedThread me, Object on, int flag) {
    int slot = flag & (SLOTS - 1);
    if (POLLED[slot]) {
      HappensBefore.publishFlag(HappensBefore.send(me, on), me, on, flag);
    } else {
      // Most likely nobody will ever wait for this, so the locks that are held escort nothing.
      SETS[slot] = (byte) Math.min(SETS[slot] + 1, EARLY_SETS);
      HappensBefore.publishFlag(HappensBefore.advance(me), me, on, flag);
    }
  }
}
