package dev.interlock.agent.internal.explain;

import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Source;
import java.util.List;

/** Adds to each snapshot the holders, runners and event loops that only the hooks know. */
public final class HookedWaits implements Source {
  private final Sites sites;

  /** Creates the source, which belongs after the one that reads the JDK's internals. */
  public HookedWaits(Sites sites) {
    this.sites = sites;
  }

  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> platform) {
    LockHolders locks = new LockHolders(snapshot, sites);
    RunningFutures futures = new RunningFutures(snapshot);
    ConnectionPools pools = new ConnectionPools(snapshot, sites);
    AwaitedPools awaited = new AwaitedPools(snapshot);
    MonitorSites monitors = new MonitorSites(sites);
    snapshot.correctSites(monitors);
    platform.forEach(locks::noteWait);
    for (TrackedThread tracked : Threads.live()) {
      Thread thread = tracked.thread();
      if (thread == null) {
        continue;
      }
      locks.note(thread, tracked);
      monitors.note(tracked);
      futures.note(thread, tracked);
      pools.note(thread, tracked);
      awaited.note(thread, tracked);
      if (tracked.eventLoop && tracked.working) {
        snapshot.thread(thread).loopTask(thread.getName(), tracked.turns);
      }
    }
    locks.finish();
    futures.finish();
    pools.finish();
    awaited.finish();
  }

  /** Returns whether a thread that is not runnable gives up by itself. */
  static boolean isTimed(Thread waiter) {
    return waiter.getState() != Thread.State.WAITING;
  }

  static boolean isWaiting(Thread thread) {
    Thread.State state = thread.getState();
    return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
  }
}
