package dev.interlock.diagnosis.internal.jdk;

import dev.interlock.diagnosis.internal.Ration;
import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.finding.Location;
import dev.interlock.internal.Daemons;
import dev.interlock.internal.Text;
import java.lang.management.ThreadInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/*
 * Overview. A plain FutureTask completes only when some thread runs it. If every worker of a pool
 * waits for one, while no other thread runs one and no other pool is busy, then those tasks are
 * queued behind their own waiters, or nowhere. A pool is known by its threads' names, less their
 * numbers. All this proves nothing, so it is put to the wait graph as a pool with a backlog, which
 * can become a stall and no more. Any doubt refutes it, a virtual thread included.
 */
final class UnrunTasks {
  private static final int LOOKS_BEFORE_SURVEY = 4;

  private static final Pattern NUMBER = Pattern.compile("\\d+$");

  private final Ration surveys = new Ration(400);
  private Map<Long, Integer> stuck = Map.of();
  private Map<Long, Integer> waiting = Map.of();
  private int looks;

  /** Takes in who has stayed parked on a task: the identity of the task, by the thread's id. */
  void addTo(SnapshotBuilder snapshot, List<Thread> threads, Map<Long, Integer> now) {
    if (!now.entrySet().containsAll(stuck.entrySet())) {
      stuck = Map.of();
    }
    looks = now.equals(waiting) ? looks + 1 : 0;
    waiting = now;
    if (now.isEmpty() || snapshot.mayHaveVirtualThreads()) {
      return;
    }
    if (stuck.isEmpty() && looks >= LOOKS_BEFORE_SURVEY && surveys.isDue()) {
      looks = 0;
      surveys.spend(() -> stuck = survey(threads));
    }
    if (!stuck.isEmpty()) {
      pools(threads).forEach((name, workers) -> {
        if (workers.stream().map(ThreadIds::of).allMatch(stuck::containsKey)) {
          addPool(snapshot, name, workers);
        }
      });
    }
  }

  private void addPool(SnapshotBuilder snapshot, String name, List<Thread> workers) {
    Resource pool = new Resource(
        ResourceType.POOL,
        "pool " + name,
        "the pool of " + Text.quoted(workers.get(0).getName()));
    snapshot.backlog(pool, (int)
        workers.stream().map(ThreadIds::of).map(stuck::get).distinct().count());
    workers.forEach(worker -> snapshot.thread(worker).holds(new Hold(pool)));
  }

  /** Returns the workers of the pools that are stuck, or nothing if anybody could help them. */
  private Map<Long, Integer> survey(List<Thread> threads) {
    Map<Long, Integer> workers = new HashMap<>();
    for (List<Thread> pool : pools(threads).values()) {
      if (pool.stream().map(ThreadIds::of).allMatch(waiting::containsKey)
          && all(pool, UnrunTasks::isWorker)) {
        pool.stream().map(ThreadIds::of).forEach(id -> workers.put(id, waiting.get(id)));
      }
    }
    List<Thread> others = threads.stream()
        .filter(thread -> !workers.containsKey(ThreadIds.of(thread))
            && !thread.getName().startsWith(Daemons.PREFIX))
        .toList();
    return !workers.isEmpty() && all(others, UnrunTasks::runsNoTask) ? workers : Map.of();
  }

  private static Map<String, List<Thread>> pools(List<Thread> threads) {
    return threads.stream()
        .collect(
            Collectors.groupingBy(thread -> NUMBER.matcher(thread.getName()).replaceFirst("")));
  }

  private static boolean isWorker(ThreadInfo thread) {
    return Stacks.has(Location.of(thread.getStackTrace()), ".ThreadPoolExecutor", "runWorker");
  }

  private static boolean runsNoTask(ThreadInfo thread) {
    List<Location> stack = Location.of(thread.getStackTrace());
    boolean idle = thread.getThreadState() != Thread.State.RUNNABLE && Stacks.isIdleWorker(stack);
    return !Stacks.has(stack, ".FutureTask", "run") && (idle || !isWorker(thread));
  }

  private static boolean all(List<Thread> threads, Predicate<ThreadInfo> test) {
    long[] ids = threads.stream().mapToLong(ThreadIds::of).toArray();
    return ShortPauses.visit(ids, false, (id, thread) -> test.test(thread));
  }
}
