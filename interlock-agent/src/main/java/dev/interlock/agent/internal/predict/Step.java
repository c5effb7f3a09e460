package dev.interlock.agent.internal.predict;

import dev.interlock.agent.internal.track.Dependency;
import dev.interlock.agent.internal.track.Occurrence;

/**
 * One thread of a cycle.
 *
 * @param occurrence its request
 * @param hold the index of the lock that the previous thread wants; {@link #QUEUED_WRITER} if it
 *     stops that thread, a reader, merely by waiting to write
 */
record Step(Occurrence occurrence, int hold) {
  static final int QUEUED_WRITER = -1;

  Dependency dependency() {
    return occurrence.dependency;
  }

  boolean isQueuedWriter() {
    return hold == QUEUED_WRITER;
  }
}
