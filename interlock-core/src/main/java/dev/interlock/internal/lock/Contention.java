package dev.interlock.internal.lock;

import dev.interlock.internal.lock.WaitCycles.Wait;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Waits for a lock that is taken, unless that would close a wait cycle. {@link LockWord} explains
 * the steps.
 */
final class Contention {
  static final long BACK_OFF_NANOS = 1_000_000;

  private Contention() {}

  /** Returns whether the lock was entered. {@code retaking} is as for {@link Acquisition#enter}. */
  static boolean await(Holder me, Waiting waiting, @Nullable Wait retaking) {
    Wait wait = null;
    try {
      me.waiting = waiting;
      if (retaking == null && !waiting.patience.isTimed() && me.depth() > 0) {
        wait = Wait.whileHolding(me, waiting.lock, waiting.shared);
        throwIfDeadlocked(wait.begin());
      }
      if (!waiting.shared) {
        return awaitExclusive(me, waiting, retaking != null);
      }
      if (!waiting.patience.awaitTurn(me, waiting.lock, LockWord.TURN, waiting.since)) {
        return false;
      }
    } finally {
      me.waiting = null;
      if (wait != null) {
        wait.end();
      }
    }
    // Only now that the wait has ended may a writer get the turn: it would be taken for this
    // reader's obstacle.
    waiting.lock.tradeTurnForRead();
    return true;
  }

  private static boolean awaitExclusive(Holder me, Waiting waiting, boolean retaking) {
    RawLock lock = waiting.lock;
    while (waiting.patience.awaitTurn(me, lock, LockWord.EXCLUSIVE, waiting.since)) {
      boolean drained = false;
      Wait drain = null;
      try {
        VarHandle.fullFence(); // The last reader must see the owner, or the owner an empty count.
        if (!lock.hasReaders()) {
          drained = true;
          return true;
        }
        waiting.draining = true;
        drain = waiting.patience.isTimed() ? null : Wait.whileDraining(me, lock);
        List<Wait> cycle = drain == null ? List.of() : drain.begin();
        if (!retaking) {
          throwIfDeadlocked(cycle);
        }
        if (cycle.isEmpty()) {
          drained = waiting.patience.await(
              me, lock, () -> !lock.hasReaders(), () -> "the readers of " + lock, waiting.since);
          return drained;
        }
      } finally {
        waiting.draining = false;
        if (drain != null) {
          drain.end();
        }
        if (!drained) {
          lock.leave(false);
        }
      }
      // A thread that returns from a condition cannot be refused, so it lets the readers go first.
      letOthersRun(me, lock);
    }
    return false;
  }

  private static void letOthersRun(Holder me, RawLock lock) {
    if (me.scheduler != null) {
      me.scheduler.await(
          () -> !lock.hasReaders(), () -> "the readers of " + lock, Patience.FOREVER.nanos());
    } else {
      LockSupport.parkNanos(lock, BACK_OFF_NANOS);
    }
  }

  private static void throwIfDeadlocked(List<Wait> cycle) {
    if (!cycle.isEmpty()) {
      throw LockFaults.deadlock(cycle);
    }
  }
}
