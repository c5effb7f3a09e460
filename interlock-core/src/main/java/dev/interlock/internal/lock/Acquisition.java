package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import dev.interlock.internal.Headroom;
import dev.interlock.internal.bridge.AgentLink;
import org.jspecify.annotations.Nullable;

/**
 * Takes a lock with every check and measurement. Whatever it throws, the lock is neither held nor
 * recorded as held.
 */
final class Acquisition {
  private static final long NO_SIBLING = 0;

  private Acquisition() {}

  /**
   * Returns the lease that the lock was taken under, {@link Lease#NONE} if under none, or null if
   * it was not taken.
   */
  static @Nullable Lease acquire(
      LockHandle handle, boolean shared, long nanos, boolean interruptible) {
    Headroom.require();
    RawLock lock = handle.raw;
    Holder me = Holders.current();
    LockClass type = lock.type(shared);
    Lease lease = me.lease(type.id);
    if (lease.covers(type.id)
        && me.checkClearFor(lease, type, lock.brief)
        && lock.tryEnterUnder(lease, shared)) {
      if (me.loop == null) {
        handle.setHint(shared, lease); // The fast path knows nothing of event loops.
      }
      return lease;
    }
    me.acquiring++;
    try {
      return acquireChecked(lock, me, shared, Patience.of(nanos, interruptible), NO_SIBLING)
          ? Lease.NONE
          : null;
    } finally {
      me.acquiring--;
      Holders.dismissIfIdle(me);
    }
  }

  /**
   * Like {@link #acquire}, for an exclusive wait under a lock of the same name that precedes it.
   */
  static void acquireAfterSibling(RawLock lock, long siblingId) {
    Headroom.require();
    acquireChecked(lock, Holders.current(), false, Patience.FOREVER, siblingId);
  }

  /**
   * Returns whether the lock was taken, with a precisely timed hold.
   *
   * @param siblingId a held lock of the same name that is known to precede this one, or
   *     {@link #NO_SIBLING}
   */
  private static boolean acquireChecked(
      RawLock lock, Holder me, boolean shared, Patience patience, long siblingId) {
    me.spill();
    me.reserve();
    LockClass type = lock.type(shared);
    boolean safe = me.isSafeUnderSpilled(type);
    if (!safe && reenter(lock, me, shared)) {
      AgentLink.acquired(lock, shared, !patience.isTimed());
      return true;
    }
    Location site = type.meter.sample(me, type, Strictness.applies());
    if (patience.blocks() && !(safe && OrderGraph.knowsMode(type))) {
      OrderGraph.check(me, type, siblingId);
    }
    if (me.loop != null) {
      me.loop.beforeLock(me, lock, type);
    }
    if (me.scheduler != null) {
      me.scheduler.offerSwitch("lock " + type.name.text);
    }
    boolean entered = enter(lock, me, shared, patience, site, null);
    if (entered) {
      AgentLink.acquired(lock, shared, !patience.isTimed());
    }
    return entered;
  }

  /**
   * Takes the lock and starts its hold, with no further check.
   *
   * @param retaking the standing wait of a thread that returns from a condition, and so must not be
   *     refused
   */
  static boolean enter(
      RawLock lock,
      Holder me,
      boolean shared,
      Patience patience,
      @Nullable Location knownSite,
      WaitCycles.@Nullable Wait retaking) {
    LockClass type = lock.type(shared);
    Hold hold = me.reserve();
    Location site = knownSite;
    boolean entered = false;
    boolean recorded = false;
    try {
      Waiting signalled = retaking == null ? null : me.waiting;
      entered = lock.tryEnter(shared);
      boolean contended = entered
          ? signalled != null && System.nanoTime() - signalled.since >= Histogram.SHORT_NANOS
          : patience.blocks();
      if (contended) {
        long since = signalled != null ? signalled.since : System.nanoTime();
        site = site != null ? site : Sites.current();
        try {
          entered = entered
              || Contention.await(me, new Waiting(lock, shared, patience, site, since), retaking);
        } finally {
          type.meter.recordWait(site, System.nanoTime() - since);
        }
      }
      if (entered) {
        me.push(lock.id, type.id, Hold.preciseStart());
        recorded = true;
        hold.site = site;
        hold.waitCounted = contended;
      }
      return entered;
    } finally {
      if (entered && !recorded) {
        lock.leave(shared);
      }
    }
  }

  /** Returns whether the thread holds the lock already and may take it again, which it then has. */
  private static boolean reenter(RawLock lock, Holder me, boolean shared) {
    Hold same = me.find(lock, shared);
    Hold held = same != null ? same : me.find(lock, !shared);
    if (held == null) {
      return false;
    }
    if (!lock.reentrant || (same == null && !shared)) {
      throw LockFaults.reentry(me, held, lock.type(shared));
    }
    if (same != null) {
      same.reentries = Math.incrementExact(same.reentries);
    } else {
      long start = Hold.preciseStart();
      lock.addReader();
      me.push(lock.id, lock.type(true).id, start);
    }
    return true;
  }
}
