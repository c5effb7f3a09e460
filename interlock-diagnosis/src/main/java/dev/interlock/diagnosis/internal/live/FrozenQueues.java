package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A dump names the lock that a virtual thread is parked on, but not its owner, so a cycle
 * of such locks cannot be proven. What can be seen is its shape: two or more locks whose queues
 * nobody leaves. A dump also has no counters, and a busy lock can look the same twice by chance. So
 * a queue counts only once many looks have agreed, each with a dump that was up to date, and only
 * while no other thread is in the method of its waiters, as a working holder would usually be.
 */
final class FrozenQueues {
  private static final int LOOKS_TO_AGREE = 12;
  private static final int FEWEST_IN_A_CYCLE = 2;

  private Map<String, Queue> queues = Map.of();

  private static final class Queue {
    final Set<ThreadState> waiters = new LinkedHashSet<>();
    int agreed;
  }

  /** Takes in a fresh dump. */
  void learn(Snapshot dump, PlatformThreads platform) {
    Map<String, Queue> next = new HashMap<>();
    dump.threads().stream()
        .filter(thread -> waitsForLock(thread) && !platform.contains(thread.id()))
        .limit(SnapshotBuilder.MAX_VIRTUAL)
        .forEach(thread ->
            next.computeIfAbsent(lockOf(thread), lock -> new Queue()).waiters.add(thread));
    if (next.size() >= FEWEST_IN_A_CYCLE) {
      Set<String> occupied = dump.threads().stream()
          .filter(thread -> !waitsForLock(thread))
          .flatMap(thread -> thread.stack().stream())
          .distinct()
          .map(FrozenQueues::method)
          .collect(Collectors.toSet());
      next.values()
          .removeIf(queue -> queue.waiters.stream()
              .anyMatch(waiter -> occupied.contains(method(Stacks.site(waiter.stack())))));
    }
    next.forEach((lock, queue) -> {
      Queue before = queues.get(lock);
      queue.agreed =
          before != null && queue.waiters.containsAll(before.waiters) ? before.agreed : 0;
    });
    queues = next;
  }

  /** Counts a look at which the latest dump was still true. */
  void confirm() {
    for (Queue queue : queues.values()) {
      queue.agreed = Math.min(queue.agreed + 1, LOOKS_TO_AGREE);
    }
  }

  void addTo(SnapshotBuilder snapshot) {
    List<Queue> frozen = new ArrayList<>();
    for (Queue queue : queues.values()) {
      if (queue.agreed == LOOKS_TO_AGREE) {
        frozen.add(queue);
      }
    }
    if (frozen.size() >= FEWEST_IN_A_CYCLE) {
      frozen.forEach(queue -> queue.waiters.forEach(waiter -> snapshot
          .thread(waiter.id(), waiter.name())
          .state(waiter.state())
          .stack(waiter.stack())
          .waits(Objects.requireNonNull(waiter.waiting()))));
    }
  }

  private static boolean waitsForLock(ThreadState thread) {
    Wait wait = thread.waiting();
    return wait != null
        && !wait.timed()
        && wait.resource().type() == ResourceType.LOCK
        && !wait.resource().key().startsWith(Waits.INTERLOCK_LOCK);
  }

  private static String lockOf(ThreadState waiter) {
    return Objects.requireNonNull(waiter.waiting()).resource().key();
  }

  private static String method(@Nullable Location frame) {
    return frame == null ? "" : frame.className() + "." + frame.method();
  }
}
