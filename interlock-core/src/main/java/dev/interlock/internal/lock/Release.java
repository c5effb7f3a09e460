package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import dev.interlock.internal.bridge.AgentLink;

/**
 * Releases a lock whose hold has to be measured or searched for. It measures only after it has let
 * go, and gives up the measurement if the stack or the heap is full.
 */
final class Release {
  private Release() {}

  /** Throws a {@link VirtualMachineError} only before it has changed anything. */
  static void release(RawLock lock, boolean shared) {
    Holder me = Holders.find();
    me.spill();
    Hold hold = me.find(lock, shared);
    if (hold == null) {
      throw notHeld(lock, shared);
    }
    AgentLink.released(lock, shared);
    if (hold.reentries > 0) {
      hold.reentries--;
    } else {
      leave(lock, me, hold, shared);
      Holders.dismissIfIdle(me);
    }
  }

  /** Lets go of a lock, and measures its hold. */
  static void leave(RawLock lock, Holder me, Hold hold, boolean shared) {
    long start = hold.start;
    Location site = hold.site;
    boolean waitCounted = hold.waitCounted;
    Sleeper signalled = hold.signalled;
    long tick = CoarseClock.now();
    long end = tick == start ? start : System.nanoTime();
    me.remove(hold);
    lock.leave(shared);
    if (signalled != null) {
      Sleeper.unparkAll(signalled);
    }

    try {
      LockClass type = lock.type(shared);
      if (Hold.isPrecise(start)) {
        type.meter.recordTimedHold(start, end, site, waitCounted);
      } else {
        type.meter.recordLeasedHold(me.lease(type.id), start, tick, end);
      }
    } catch (VirtualMachineError | BootstrapMethodError noRoom) {
      // The caller's work is done, and must not fail for the sake of a statistic.
    }
  }

  static IllegalMonitorStateException notHeld(RawLock lock, boolean shared) {
    return new IllegalMonitorStateException(
        "This thread does not hold " + (shared ? "the read lock of " : "lock ") + lock);
  }
}
