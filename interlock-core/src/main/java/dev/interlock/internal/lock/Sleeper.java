package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A thread in a condition's {@code await}. A signal does not unpark it, since it would only find
 * the lock taken: the signaller's {@link Hold} keeps it, and the release unparks it.
 */
final class Sleeper {
  private final Thread thread = Thread.currentThread();
  private final Holder holder;
  private final Location site;

  // Not an AtomicBoolean, which needs heap at its first use.
  private final AtomicInteger woken = new AtomicInteger();

  private @Nullable Sleeper next;

  Sleeper(Holder holder, Location site) {
    this.holder = holder;
    this.site = site;
  }

  boolean isWoken() {
    return woken.get() != 0;
  }

  /** Returns true to a signal or to giving up, whichever comes first, so that no signal is lost. */
  boolean wake() {
    return woken.getAndSet(1) == 0;
  }

  /** Returns whether the signal was in time. The caller holds {@code lock}, as {@code hold}. */
  boolean signal(RawLock lock, Hold hold) {
    if (isWoken()) {
      return false;
    }
    // Even if it gives up just now, it waits for the lock, and clears this only once it has that.
    holder.waiting = new Waiting(lock, false, Patience.FOREVER, site, System.nanoTime());
    if (!wake()) {
      return false;
    }
    next = hold.signalled;
    hold.signalled = this;
    return true;
  }

  /**
   * Unparks those that were signalled during a hold, given the last, in the order of the signals.
   */
  static void unparkAll(@Nullable Sleeper last) {
    Sleeper first = null;
    for (Sleeper rest = last; rest != null; ) {
      Sleeper moved = rest;
      rest = moved.next;
      moved.next = first;
      first = moved;
    }
    for (Sleeper each = first; each != null; each = each.next) {
      LockSupport.unpark(each.thread);
    }
  }
}
