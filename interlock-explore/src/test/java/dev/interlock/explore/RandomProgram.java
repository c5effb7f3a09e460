package dev.interlock.explore;

import dev.interlock.point.YieldPoint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Executor;

/** A small program of tasks, which the explorer can run and a brute-force model can enumerate. */
public final class RandomProgram {
  private static final YieldPoint POINT = YieldPoint.of("model::task::between_iterations");
  private static final int MAX_STEPS = 7;

  private final List<Integer> workers = new ArrayList<>();
  private final List<Job> jobs = new ArrayList<>();

  /** A step that {@code parent} (or the body, if -1) submits, or parks at a yield point. */
  private record Job(int id, int parent, int lane, boolean parked) {}

  public RandomProgram(long seed) {
    Random random = new Random(seed);
    for (int lanes = 1 + random.nextInt(3); lanes > 0; lanes--) {
      workers.add(random.nextInt(4) == 0 ? 2 + random.nextInt(2) : 1);
    }
    for (int id = 0, count = 2 + random.nextInt(MAX_STEPS - 1); id < count; id++) {
      int parent = random.nextBoolean() ? -1 : random.nextInt(id + 1) - 1;
      jobs.add(new Job(id, parent, random.nextInt(workers.size()), random.nextInt(4) == 0));
    }
  }

  /** Runs the program, and returns the order of its jobs. */
  public List<Integer> run(Run run) {
    List<Executor> lanes = new ArrayList<>();
    workers.forEach(count -> lanes.add(run.pool("lane" + lanes.size(), count)));
    List<Integer> order = new ArrayList<>();
    start(-1, lanes, order);
    run.drain();
    return order;
  }

  private void start(int parent, List<Executor> lanes, List<Integer> order) {
    for (Job job : childrenOf(parent)) {
      Runnable work = () -> {
        order.add(job.id);
        start(job.id, lanes, order);
      };
      if (job.parked) {
        POINT.pass(lanes.get(job.lane), work);
      } else {
        lanes.get(job.lane).execute(work);
      }
    }
  }

  /** Lists every order, with no help from the explorer. */
  public Set<List<Integer>> orders() {
    Set<List<Integer>> orders = new HashSet<>();
    extend(List.of(), childrenOf(-1), orders);
    return orders;
  }

  private void extend(List<Integer> order, List<Job> pending, Set<List<Integer>> orders) {
    if (pending.isEmpty()) {
      orders.add(order);
    }
    for (Job job : pending) {
      long ahead = pending.subList(0, pending.indexOf(job)).stream()
          .filter(other -> other.lane == job.lane && !other.parked)
          .count();
      if (job.parked || ahead < workers.get(job.lane)) {
        List<Integer> longer = new ArrayList<>(order);
        longer.add(job.id);
        List<Job> rest = new ArrayList<>(pending);
        rest.remove(job);
        rest.addAll(childrenOf(job.id));
        extend(longer, rest, orders);
      }
    }
  }

  private List<Job> childrenOf(int parent) {
    return jobs.stream().filter(job -> job.parent == parent).toList();
  }
}
