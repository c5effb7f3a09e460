package dev.interlock.diagnosis.internal.snapshot;

import java.util.List;

/** Adds to each snapshot of this JVM what only it knows. */
@FunctionalInterface
public interface Source {
  /**
   * Adds waits, holds and loop tasks. It is called about twice a second, so it should name only the
   * threads that wait, and the holders of what they wait for. It must not block. Stacks, states and
   * the waits that the JVM knows of are filled in afterwards, for every thread that it names.
   *
   * @param snapshot the snapshot so far; a later source's wait replaces an earlier one's
   * @param threads the live platform threads
   */
  void addTo(SnapshotBuilder snapshot, List<Thread> threads);
}
