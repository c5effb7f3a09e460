package dev.interlock.internal.lock;

import dev.interlock.finding.Participant;
import dev.interlock.internal.Cycles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Every member of a deadlock waits without a time-out while it holds something, and what it holds cannot
 * change while it waits. So such a thread lists its wait under each lock that it holds, and then searches for a cycle
 * through itself. Of the threads in a cycle, the last to be listed sees all the others: none is missed, with no polling.
 *
 * The search takes no lock, and may string together waits that never overlapped. But a wait only ever goes from active
 * to ended, so if all are active afterwards, they were all active at once, and the cycle is real. That last look and
 * the victim's withdrawal share VERDICT, so that a cycle has one victim.
 */
final class WaitCycles {
  private static final Map<Long, Set<Claim>> CLAIMS = new ConcurrentHashMap<>();
  private static final Object VERDICT = new Object();

  private WaitCycles() {}

  /** A lock that a waiting thread holds. */
  private static final class Claim {
    // Not a record, whose hashCode takes milliseconds to link when a first deadlock is waiting.
    final Wait owner;
    final long lockId;
    final boolean shared;

    Claim(Wait owner, long lockId, boolean shared) {
      this.owner = owner;
      this.lockId = lockId;
      this.shared = shared;
    }
  }

  /** An untimed wait by a thread that others may be waiting for. */
  static final class Wait {
    final Holder holder;
    final LockClass wanted;
    private final long wantedId;
    private final List<Claim> claims = new ArrayList<>();
    private final @Nullable LockClass drained;
    private volatile boolean active = true;

    private Wait(Holder holder, RawLock lock, boolean shared, @Nullable LockClass drained) {
      this.holder = holder;
      this.wanted = lock.type(shared);
      this.wantedId = lock.id;
      this.drained = drained;
    }

    /**
     * Describes a wait for {@code lock}, by a thread that keeps every other lock that it holds now.
     */
    static Wait whileHolding(Holder me, RawLock lock, boolean shared) {
      Wait wait = new Wait(me, lock, shared, null);
      for (Hold hold : me.allHolds()) {
        if (hold.lockId != lock.id) {
          wait.claims.add(new Claim(wait, hold.lockId, hold.type().isShared()));
        }
      }
      return wait;
    }

    /** Describes a writer that keeps new readers out while it waits for the present ones. */
    static Wait whileDraining(Holder me, RawLock lock) {
      Wait wait = new Wait(me, lock, false, lock.type(false));
      wait.claims.add(new Claim(wait, lock.id, false));
      return wait;
    }

    /**
     * Lists the wait, and returns the cycle that it closes, starting with itself, or an empty list.
     */
    List<Wait> begin() {
      list();
      while (true) {
        List<Wait> cycle = Cycles.through(this, Wait::obstacles);
        if (cycle.isEmpty()) {
          return cycle;
        }
        synchronized (VERDICT) {
          if (cycle.stream().allMatch(member -> member.active)) {
            active = false;
            return cycle;
          }
        }
      }
    }

    /**
     * Lists the wait without a search, for a thread that still holds the lock and so cannot be
     * closing a cycle.
     */
    void list() {
      for (Claim claim : claims) {
        CLAIMS.compute(claim.lockId, (id, listed) -> {
          Set<Claim> all = listed != null ? listed : ConcurrentHashMap.newKeySet(1);
          all.add(claim);
          return all;
        });
      }
    }

    /** Never fails, since the caller may have just got its lock. */
    void end() {
      active = false;
      try {
        for (Claim claim : claims) {
          CLAIMS.computeIfPresent(
              claim.lockId,
              (id, listed) -> listed.remove(claim) && listed.isEmpty() ? null : listed);
        }
      } catch (VirtualMachineError | BootstrapMethodError noRoom) {
        // The claims of an ended wait mislead nobody.
      }
    }

    /** Returns what a queued writer holds against later readers, if this is one. */
    List<Participant.Held> queuePlace() {
      return drained == null
          ? List.of()
          : List.of(new Participant.Held("the head of the queue for " + drained, null));
    }

    private List<Wait> obstacles() {
      List<Wait> obstacles = new ArrayList<>();
      for (Claim claim : CLAIMS.getOrDefault(wantedId, Set.of())) {
        if (claim.owner.active
            && !claim.owner.holder.equals(holder)
            && !(claim.shared && wanted.isShared())) {
          obstacles.add(claim.owner);
        }
      }
      return obstacles;
    }
  }
}
