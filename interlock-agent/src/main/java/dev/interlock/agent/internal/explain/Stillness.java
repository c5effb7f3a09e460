package dev.interlock.agent.internal.explain;

import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Source;
import dev.interlock.internal.Daemons;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Notices when every thread of the host waits with no time-out. A wait that has no owner, as for
 * room in a queue, can then be shown to be endless, but only from every thread's stack. That costs
 * too much to look for in a process where anything still runs.
 */
public final class Stillness implements Source {
  private static final int LOOKS = 4;
  private static final int MAX_THREADS = 1000;
  private static final Set<String> OF_THE_JVM = Set.of(
      "Attach Listener",
      "Common-Cleaner",
      "DestroyJavaVM",
      "Finalizer",
      "Notification Thread",
      "Reference Handler",
      "Signal Dispatcher");

  private final BooleanSupplier explained;
  private volatile int looks;

  /** Creates a source that does not begin to count while some finding explains the stillness. */
  public Stillness(BooleanSupplier explained) {
    this.explained = explained;
  }

  /** Returns whether the host has been still at several looks in a row. */
  public boolean lasts() {
    return looks == LOOKS;
  }

  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> platform) {
    boolean still = platform.size() <= MAX_THREADS
        && platform.stream().allMatch(Stillness::isStill)
        && (lasts() || !explained.getAsBoolean());
    looks = still ? Math.min(looks + 1, LOOKS) : 0;
  }

  /** A carrier seems to wait while it runs a virtual thread. */
  private static boolean isStill(Thread thread) {
    Thread.State state = thread.getState();
    return (state == Thread.State.WAITING || state == Thread.State.BLOCKED)
        ? !thread.getClass().getName().endsWith(".CarrierThread")
        : thread.getName().startsWith(Daemons.PREFIX) || OF_THE_JVM.contains(thread.getName());
  }
}
