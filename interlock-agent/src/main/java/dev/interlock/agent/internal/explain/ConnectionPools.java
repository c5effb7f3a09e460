package dev.interlock.agent.internal.explain;

import dev.interlock.agent.internal.track.Borrowing;
import dev.interlock.agent.internal.track.Loans;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * For one snapshot: who waits for a JDBC pool, and who has its connections. A pool's size is not
 * known, so it counts as drained only once threads have waited for a while, with no connection
 * being opened anywhere: a slow or absent database is no starvation.
 */
final class ConnectionPools {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** Longer than the pause that pools make between two attempts to connect. */
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(8);

  private final SnapshotBuilder snapshot;
  private final Sites sites;
  private final long now = System.nanoTime();
  private final IdentityHashMap<Object, List<Thread>> waiters = new IdentityHashMap<>();
  private boolean opening;

  ConnectionPools(SnapshotBuilder snapshot, Sites sites) {
    this.snapshot = snapshot;
    this.sites = sites;
  }

  void note(Thread thread, TrackedThread tracked) {
    Borrowing outermost = tracked.borrowing;
    Borrowing call = outermost == null ? null : outermost.innermostSource();
    if (call == null || call.source == null) {
      return;
    }
    if (!HookedWaits.isWaiting(thread)) {
      opening = true;
    } else if (now - call.sinceNanos < PATIENCE_NANOS / 4) {
      return;
    } else if (isConnecting(thread)) {
      opening = true;
    } else if (now - call.sinceNanos >= PATIENCE_NANOS) {
      waiters.computeIfAbsent(call.source, source -> new ArrayList<>()).add(thread);
    }
  }

  private static boolean isConnecting(Thread thread) {
    for (StackTraceElement frame : thread.getStackTrace()) {
      String method = frame.getMethodName();
      if (method.equals("getConnection")) {
        return false;
      }
      if (method.equals("connect")
          || method.equals("<init>")
          || method.startsWith("sleep")
          || frame.getClassName().contains("Socket")) {
        return true;
      }
    }
    return false;
  }

  void finish() {
    Loans.Failure failure = Loans.lastFailure();
    if (waiters.isEmpty()
        || opening
        || (failure != null
            && now - failure.nanos < RETRY_NANOS
            && !waiters.containsKey(failure.source.get()))) {
      return;
    }
    for (Loans.Loan loan : Loans.open()) {
      Object source = loan.source.get();
      List<Thread> queue = source == null ? null : waiters.get(source);
      if (source != null && queue != null) {
        Resource pool = Resource.of(ResourceType.CONNECTIONS, source);
        holderOf(loan).holds(new Hold(pool, Mode.EXCLUSIVE, sites.of(loan.access)));
        queue.forEach(
            waiter -> snapshot.thread(waiter).waits(new Wait(pool, HookedWaits.isTimed(waiter))));
      }
    }
  }

  private ThreadBuilder holderOf(Loans.Loan loan) {
    return loan.holder.get() instanceof Thread thread
        ? snapshot.thread(thread)
        : snapshot.thread(loan.holderId, loan.holderName).state(Thread.State.TERMINATED);
  }
}
