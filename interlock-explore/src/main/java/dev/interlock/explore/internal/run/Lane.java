package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A pool of n workers takes tasks in order, but a worker may be slow to begin one, so any of the first n
 * unfinished tasks can go next. A serial executor is a pool of one, and so is a thread. A task parked at a yield point
 * has no place in the queue: as under a gate, later tasks may overtake it.
 */
/** The unfinished tasks of one executor or thread. */
final class Lane {
  static final int NOT_A_THREAD = -1;

  final String name;
  final int workers;

  /** Counts from zero among the run's threads. */
  final int threadIndex;

  final Actor actor;
  final List<Task> stopped = new ArrayList<>();
  final List<Task> parked = new ArrayList<>();
  final ArrayDeque<Task> queue = new ArrayDeque<>(4);

  @Nullable
  VirtualExecutor executor;

  private @Nullable Map<String, Integer> passes;
  private int queued;

  Lane(String name, int workers, int threadIndex) {
    this.name = name;
    this.workers = workers;
    this.threadIndex = threadIndex;
    this.actor = new Actor(name, null, 1);
  }

  Task enqueue(Runnable work, @Nullable Location origin) {
    Task task =
        new Task(this, workers == 1 ? actor : new Actor(name, null, ++queued), work, origin);
    queue.add(task);
    return task;
  }

  Task park(String point, Runnable rest, @Nullable Location origin) {
    if (passes == null) {
      passes = new HashMap<>();
    }
    Actor resumer = new Actor(name, point, passes.merge(point, 1, Integer::sum));
    Task task = new Task(this, resumer, rest, origin);
    parked.add(task);
    return task;
  }

  void addCandidates(List<Task> candidates) {
    for (int i = 0; i < stopped.size(); i++) {
      if (stopped.get(i).canGoOn()) {
        candidates.add(stopped.get(i));
      }
    }
    int idleWorkers = workers - stopped.size();
    if (idleWorkers == 0) {
      return;
    }
    for (int i = 0; i < parked.size(); i++) {
      candidates.add(parked.get(i));
    }
    for (Task task : queue) {
      candidates.add(task);
      if (--idleWorkers == 0) {
        return;
      }
    }
  }

  void take(Task task) {
    if (!stopped.remove(task) && !parked.remove(task)) {
      queue.remove(task);
    }
  }

  boolean isIdle() {
    return stopped.isEmpty() && parked.isEmpty() && queue.isEmpty();
  }
}
