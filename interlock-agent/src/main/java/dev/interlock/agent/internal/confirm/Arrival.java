package dev.interlock.agent.internal.confirm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A thread that is held at a site of some predicted cycles. Guarded by the {@link Confirmer}. */
final class Arrival {
  final Thread thread = Thread.currentThread();

  /** The lock that it is about to ask for, if known. */
  final @Nullable Object wanted;

  /** The roles whose request it is about to make, with the locks that it holds for each. */
  final Map<Role, List<Object>> requests = new HashMap<>();

  /** The roles whose first lock it is about to take. */
  final Set<Role> firsts = new HashSet<>();

  final List<Trap> traps = new ArrayList<>();

  /** The writers that must be queued before it goes on. */
  List<Thread> after = List.of();

  boolean released;

  Arrival(@Nullable Object wanted) {
    this.wanted = wanted;
  }

  /** Returns whether this thread, in a role, may hold what {@code waiter} is about to ask for. */
  boolean mayStop(Arrival waiter, Role role) {
    if (waiter.wanted == null) {
      return true;
    }
    if (role.queuedWriter()) {
      return wanted == null || wanted == waiter.wanted;
    }
    for (Object lock : requests.getOrDefault(role, List.of())) {
      if (lock == waiter.wanted) {
        return true;
      }
    }
    return false;
  }
}
