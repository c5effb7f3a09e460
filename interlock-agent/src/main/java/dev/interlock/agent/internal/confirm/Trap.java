package dev.interlock.agent.internal.confirm;

import dev.interlock.finding.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Collects threads for the roles of one predicted cycle. Guarded by the {@link Confirmer}. */
final class Trap {
  private static final long CROWDED_HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  final Finding predicted;
  final List<Role> roles;
  final List<Arrival> waiting = new ArrayList<>();

  private final long holdNanos;

  /** How much longer threads may be held in all. */
  private volatile long budgetNanos;

  /** Whether every role was taken with the wrong locks, so that it pays to try many times. */
  private boolean crowded;

  Trap(Finding predicted, long holdNanos) {
    this.predicted = predicted;
    this.roles = Role.of(predicted);
    this.holdNanos = holdNanos;
    this.budgetNanos = holdNanos * (roles.size() + 1);
  }

  /** Any thread may ask this without the lock. */
  boolean isArmed() {
    return budgetNanos > 0;
  }

  long holdNanos() {
    return Math.min(budgetNanos, crowded ? CROWDED_HOLD_NANOS : holdNanos);
  }

  void leave(Arrival arrival, long heldNanos) {
    waiting.remove(arrival);
    long left = budgetNanos;
    budgetNanos = left - Math.max(heldNanos, CROWDED_HOLD_NANOS);
  }

  /** Takes in a thread, and releases those for which all is ready. */
  void arrive(Arrival arrival) {
    waiting.add(arrival);
    List<Arrival> ring = new ArrayList<>();
    if (cast(ring, Need.LOCKS)) {
      spring(ring);
    } else if (cast(ring, Need.REQUEST)) {
      crowded = true;
    } else if (cast(ring, Need.ANY_SITE)) {
      for (int i = 0; i < ring.size(); i++) {
        ring.get(i).released |= !ring.get(i).requests.containsKey(roles.get(i));
      }
    }
  }

  private void spring(List<Arrival> ring) {
    List<Thread> writers = new ArrayList<>();
    for (int i = 0; i < ring.size(); i++) {
      if (roles.get(i).queuedWriter()) {
        writers.add(ring.get(i).thread);
      }
    }
    for (int i = 0; i < ring.size(); i++) {
      ring.get(i).after = roles.get(i).queuedWriter() ? List.of() : writers;
      ring.get(i).released = true;
    }
  }

  private enum Need {
    /** Each thread is at its first lock or at its request. */
    ANY_SITE,
    /** Each is at its request. */
    REQUEST,
    /** Each is at its request, for a lock that the next one holds. */
    LOCKS
  }

  /** Finds a different thread for each role that {@code ring} does not have yet. */
  private boolean cast(List<Arrival> ring, Need need) {
    int index = ring.size();
    if (index == roles.size()) {
      return need != Need.LOCKS || ring.get(0).mayStop(ring.get(index - 1), roles.get(0));
    }
    Role role = roles.get(index);
    for (Arrival arrival : waiting) {
      boolean there = arrival.requests.containsKey(role)
          || (need == Need.ANY_SITE && arrival.firsts.contains(role));
      if (there
          && !arrival.released
          && !ring.contains(arrival)
          && (need != Need.LOCKS || index == 0 || arrival.mayStop(ring.get(index - 1), role))) {
        ring.add(arrival);
        if (cast(ring, need)) {
          return true;
        }
        ring.remove(index);
        if (need != Need.LOCKS) {
          return false; // Trying every order of a crowd would take exponential time.
        }
      }
    }
    return false;
  }
}
