package dev.interlock.internal.lock;

import dev.interlock.internal.Daemons;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * {@link System#nanoTime} as of the last millisecond, for the price of one load. Its thread exists
 * only while leases are being granted, so an idle or lightly loaded process has none. While it is
 * stopped, the fast path is closed.
 */
final class CoarseClock {
  /** No hold ever has this as its start. */
  static final long STOPPED = 0;

  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int IDLE_TICKS = 200;
  private static final VarHandle NOW;

  static {
    try {
      NOW = MethodHandles.lookup().findStaticVarHandle(CoarseClock.class, "now", long.class);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("CoarseClock has no now", impossible);
    }
  }

  private static volatile long now = STOPPED;
  private static volatile long previous = STOPPED;
  private static volatile long beforePause = STOPPED;
  private static volatile long afterPause = STOPPED;
  private static volatile boolean wanted;

  private CoarseClock() {}

  static long now() {
    return now;
  }

  /** Returns the tick before {@link #now}. */
  static long previous() {
    return previous;
  }

  /**
   * Returns {@code start}, unless the whole process stood still after that tick, as under SIGSTOP.
   * A hold with that start may have begun after the pause, so it is counted from there.
   */
  static long pastPause(long start) {
    return start == beforePause ? afterPause : start;
  }

  /** Starts the clock, or keeps it going for a while longer. */
  static void keepRunning() {
    wanted = true;
    if (now == STOPPED) {
      startAt(read());
    }
  }

  static void startAt(long first) {
    previous = STOPPED; // Or a hold from before the clock stopped would seem to be one tick old.
    if (NOW.compareAndSet(STOPPED, first)) {
      try {
        Long boxed = first; // See Rehearsal.
        Daemons.factory("clock").newThread(() -> run(boxed)).start();
      } catch (RuntimeException | VirtualMachineError | BootstrapMethodError noThread) {
        now = STOPPED;
      }
    }
  }

  static void stop() {
    now = STOPPED;
  }

  private static void run(long first) {
    try {
      tick(first);
    } catch (VirtualMachineError noRoom) {
      stop(); // A clock that stood still would hide every long hold.
    }
  }

  private static void tick(long first) {
    long tick = first;
    int idle = 0;
    while (idle < IDLE_TICKS
        && !Strictness.isPossible()
        && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(TICK_NANOS);
      long next = read();
      if (next - tick > PAUSE_NANOS) {
        afterPause = next;
        beforePause = tick;
      }
      previous = tick;
      if (!NOW.compareAndSet(tick, next)) {
        return; // Stopped, and perhaps restarted on another thread.
      }
      tick = next;
      idle = wanted ? 0 : idle + 1;
      wanted = false;
    }
    boolean unused = NOW.compareAndSet(tick, STOPPED);
  }

  /** Returns an even time that is not {@link #STOPPED}. */
  static long read() {
    return (System.nanoTime() & ~3L) | 2;
  }
}
