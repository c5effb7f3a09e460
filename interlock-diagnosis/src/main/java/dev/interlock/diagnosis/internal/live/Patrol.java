package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/*
 * Overview. When only virtual threads take part in a deadlock, no platform thread points to it, and
 * nothing but a dump shows it. So one is taken on the off chance, but only if a carrier has run
 * since the last, and only while there is credit. Credit grows with the time, up to a cap, and each
 * dump spends its CPU time: a quiet process is answered at once, and a busy one pays a fixed share.
 */
final class Patrol {
  /** Earlier dumps name no monitors. */
  private static final boolean USEFUL = Runtime.version().feature() >= 25;

  private static final long TIME_PER_CREDIT = 400;
  private static final long MAX_CREDIT_NANOS = 1_000_000_000L;

  private final OwnDump dump = OwnDump.ofAllThreads();
  private long credit = MAX_CREDIT_NANOS;
  private long lastReading = System.nanoTime();
  private long lastWork;
  private boolean worked;

  /** Returns a fresh dump, or null if none is due. */
  @Nullable
  Snapshot take(List<Thread> carriers) {
    if (!USEFUL) {
      return null;
    }
    long work = 0;
    for (Thread carrier : carriers) {
      work += PlatformThreads.JVM.getThreadCpuTime(carrier.getId());
    }
    worked |= work != lastWork;
    lastWork = work;
    long now = System.nanoTime();
    credit -= dump.collectCpuNanos();
    credit = Math.min(MAX_CREDIT_NANOS, credit + (now - lastReading) / TIME_PER_CREDIT);
    lastReading = now;
    if (!worked || credit <= 0) {
      return null;
    }
    Snapshot fresh = dump.take(true);
    worked = fresh == null;
    return fresh;
  }

  /** Returns whether no virtual thread has run since the latest dump. */
  boolean isUpToDate() {
    return !worked;
  }
}
