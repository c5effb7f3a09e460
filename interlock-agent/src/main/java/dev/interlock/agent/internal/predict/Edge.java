package dev.interlock.agent.internal.predict;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.Dependency;
import dev.interlock.agent.internal.track.LockNode;
import dev.interlock.agent.internal.track.Occurrence;
import java.util.ArrayDeque;
import java.util.Deque;

/** A dependency in the order graph, with its latest occurrences. */
final class Edge {
  /** Nothing that occurs later can come before an occurrence, so the latest ones overlap most. */
  private static final int KEPT_OCCURRENCES = 3;

  final Dependency dependency;

  /** The latest first. */
  final Deque<Occurrence> occurrences = new ArrayDeque<>(KEPT_OCCURRENCES);

  Edge(Dependency dependency) {
    this.dependency = dependency;
  }

  void add(Occurrence occurrence) {
    if (occurrences.size() == KEPT_OCCURRENCES) {
      occurrences.removeLast();
    }
    occurrences.addFirst(occurrence);
  }

  /** Returns the index of the outermost hold of the lock that {@code waiter} wants, or -1. */
  int holdWantedBy(Dependency waiter) {
    for (int i = 0; i < dependency.held(); i++) {
      if (dependency.locks[i].equals(waiter.wanted())
          && Access.sameLock(dependency.accesses[i], waiter.wantedAccess())) {
        return i;
      }
    }
    return -1;
  }

  /** Returns whether both hold one lock, a gate, which keeps them from running at once. */
  boolean sharesGateWith(Dependency other) {
    for (int i = 0; i < dependency.held(); i++) {
      for (int j = 0; j < other.held(); j++) {
        // Permits are left to happens-before, which knows whether one was to spare.
        if (dependency.locks[i].equals(other.locks[j])
            && Access.sort(other.accesses[j]) != Access.PERMIT
            && Access.excludes(dependency.accesses[i], other.accesses[j])) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether so many of its locks are gone that no later request can close a cycle. */
  boolean isObsolete() {
    int gone = 0;
    for (LockNode lock : dependency.locks) {
      gone += lock.isGone() ? 1 : 0;
    }
    return dependency.wanted().isGone() || (gone > 0 && gone == dependency.held());
  }
}
