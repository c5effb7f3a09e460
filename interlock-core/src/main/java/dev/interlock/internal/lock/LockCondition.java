package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import dev.interlock.internal.Headroom;
import dev.interlock.internal.Scheduler;
import dev.interlock.internal.lock.WaitCycles.Wait;
import java.util.Date;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A thread cannot return from await without its lock, signalled or not, timed or not. So it counts as waiting
 * for the lock from before it lets go. Whoever takes the lock next, and then waits for something that this thread
 * holds, is the one who closes the cycle and gets the exception; await itself never has to fail.
 */
@SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
final class LockCondition implements Condition {
  private final RawLock lock;

  /** Oldest first. Guarded by the lock. */
  private final Set<Sleeper> sleepers = new LinkedHashSet<>();

  LockCondition(RawLock lock) {
    this.lock = lock;
  }

  @Override
  public void await() throws InterruptedException {
    awaitInterruptibly(Scheduler.FOREVER);
  }

  @Override
  public void awaitUninterruptibly() {
    sleep(Patience.FOREVER);
  }

  @Override
  public long awaitNanos(long nanos) throws InterruptedException {
    long since = System.nanoTime();
    boolean signalled = awaitInterruptibly(nanos);
    long remaining = Patience.interruptible(nanos).remaining(since);
    return signalled ? remaining : Math.min(remaining, 0);
  }

  @Override
  public boolean await(long time, TimeUnit unit) throws InterruptedException {
    return awaitInterruptibly(unit.toNanos(time));
  }

  @Override
  @SuppressWarnings("JavaUtilDate") // The interface's choice.
  public boolean awaitUntil(Date deadline) throws InterruptedException {
    return await(
        Math.max(deadline.getTime(), 0) - System.currentTimeMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void signal() {
    wake(1);
  }

  @Override
  public void signalAll() {
    wake(Integer.MAX_VALUE);
  }

  private void wake(int count) {
    if (!lock.isWriter()) {
      throw Release.notHeld(lock, false);
    }
    if (!sleepers.isEmpty()) {
      wakeSleepers(count);
    }
  }

  private void wakeSleepers(int count) {
    Headroom.require();
    Hold hold = requireHold(Holders.find()); // Spilling it keeps the release off the fast path.
    int woken = 0;
    for (Iterator<Sleeper> oldest = sleepers.iterator(); woken < count && oldest.hasNext(); ) {
      woken += oldest.next().signal(lock, hold) ? 1 : 0;
      oldest.remove();
    }
  }

  private boolean awaitInterruptibly(long nanos) throws InterruptedException {
    Patience.throwIfInterrupted();
    boolean signalled = sleep(Patience.interruptible(nanos));
    if (!signalled) {
      Patience.throwIfInterrupted();
    }
    return signalled;
  }

  /** Lets go of the lock, waits, and takes the lock back. Returns whether it was signalled. */
  private boolean sleep(Patience patience) {
    Headroom.require();
    Holder me = Holders.find();
    checkRetaking(me);
    Sleeper sleeper =
        new Sleeper(me, Objects.requireNonNullElse(requireHold(me).likelySite(), Sites.UNKNOWN));
    Wait retaking = Wait.whileHolding(me, lock, false);
    try {
      retaking.list();
      sleepers.add(sleeper);
      Hold hold = requireHold(me);
      int reentries = hold.reentries;
      Location site = hold.site;
      boolean signalled;
      try {
        Release.leave(lock, me, hold, false);
        patience.await(
            me, this, sleeper::isWoken, () -> "a condition of " + lock, System.nanoTime());
      } finally {
        signalled = !sleeper.wake();
        retake(me, site, retaking);
        requireHold(me).reentries = reentries;
        sleepers.remove(sleeper);
      }
      return signalled;
    } finally {
      sleeper.wake(); // One that failed to fall asleep must not swallow a signal.
      retaking.end();
    }
  }

  /**
   * Takes the lock back even if there is no room to queue for it: the caller will go on under it.
   */
  private void retake(Holder me, @Nullable Location site, Wait retaking) {
    try {
      Acquisition.enter(lock, me, false, Patience.FOREVER, site, retaking);
    } catch (VirtualMachineError | BootstrapMethodError noRoom) {
      while (!lock.tryEnter(false)) {
        LockSupport.parkNanos(lock, Contention.BACK_OFF_NANOS);
      }
      me.push(lock.id, lock.type(false).id, Hold.preciseStart());
    } finally {
      me.waiting = null;
    }
  }

  /**
   * Applies the rules to taking the lock back under all else that is held, while refusing is still
   * possible.
   */
  private void checkRetaking(Holder me) {
    Hold hold = requireHold(me);
    Hold read = me.find(lock, true);
    if (read != null && read != hold) {
      throw LockFaults.reentry(me, read, hold.type());
    }
    OrderGraph.check(me, hold.type(), lock.id);
  }

  private Hold requireHold(Holder me) {
    me.spill();
    Hold hold = me.find(lock, false);
    if (hold == null) {
      throw Release.notHeld(lock, false);
    }
    return hold;
  }
}
