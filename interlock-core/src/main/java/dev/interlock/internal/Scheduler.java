package dev.interlock.internal;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Decides when a thread runs, in place of the operating system. Locks and points defer to the
 * thread's own.
 */
public interface Scheduler {
  /** Stands for no time-out. */
  long FOREVER = Long.MAX_VALUE;

  /**
   * Offers to switch threads before a step, which is named by a point's name or by {@code lock
   * <name>}.
   */
  void offerSwitch(String step);

  /**
   * Runs other threads until {@code ready} holds, which may be tested on any of them.
   *
   * @param what words the thing waited for
   * @param nanos the time-out, or {@link #FOREVER}
   * @return false on time-out
   */
  boolean await(BooleanSupplier ready, Supplier<String> what, long nanos);
}
