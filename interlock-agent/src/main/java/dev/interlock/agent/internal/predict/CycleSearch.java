package dev.interlock.agent.internal.predict;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.Dependency;
import dev.interlock.agent.internal.track.LockNode;
import dev.interlock.agent.internal.track.Occurrence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A cycle is feasible if no two of its requests are ordered by
 * happens-before or share a gate lock, and each is blocked by the next. A reader is blocked by
 * another reader only through a writer that queues between them, which then is a step of the cycle
 * and has to meet the same conditions.
 *
 * The search is exponential at worst, so it stays inside one strongly connected component, tries
 * short cycles first, and has a budget.
 */
/** Finds the feasible cycles through one new occurrence. */
final class CycleSearch {
  private static final int[] LENGTHS = {2, 3, 4, 512};
  private static final int STEPS_PER_START = 50_000;
  private static final int STEPS_PER_BATCH = 2_000_000;

  private final OrderGraph graph;
  private final Map<LockNode, Object> components;
  private final Predicate<List<Step>> addsNothing;
  private final Consumer<List<Step>> found;

  /** The hold of the first step is not known until the cycle closes. */
  private final List<Step> path = new ArrayList<>();

  private int batchSteps = STEPS_PER_BATCH;
  private int steps;
  private boolean cutShort;
  private boolean metLimit;

  /**
   * Creates the search for one batch of occurrences.
   *
   * @param addsNothing whether no long cycle that begins with these steps is worth reporting
   */
  CycleSearch(
      OrderGraph graph,
      Map<LockNode, Object> components,
      Predicate<List<Step>> addsNothing,
      Consumer<List<Step>> found) {
    this.graph = graph;
    this.components = components;
    this.addsNothing = addsNothing;
    this.found = found;
  }

  /** Returns whether some search ran out of budget. */
  boolean wasCutShort() {
    return cutShort;
  }

  void from(Edge first, Occurrence occurrence) {
    Dependency dependency = first.dependency;
    Object component = components.get(dependency.wanted());
    if (component == null || !holdsIn(dependency, component)) {
      return;
    }
    metLimit = true;
    for (int i = 0; i < LENGTHS.length && metLimit; i++) {
      steps = i == 0 ? Integer.MAX_VALUE : Math.min(STEPS_PER_START, batchSteps);
      int allowed = steps;
      metLimit = false;
      path.clear();
      path.add(new Step(occurrence, 0));
      extend(first, component, LENGTHS[i]);
      batchSteps -= i == 0 ? 0 : allowed - steps;
    }
  }

  private boolean holdsIn(Dependency dependency, Object component) {
    for (int i = 0; i < dependency.held(); i++) {
      if (components.get(dependency.locks[i]) == component) {
        return true;
      }
    }
    return false;
  }

  private void extend(Edge first, Object component, int edgesLeft) {
    Dependency last = path.get(path.size() - 1).dependency();
    int size = path.size();
    int closing = size > 1 ? first.holdWantedBy(last) : -1;
    if (closing >= 0) {
      if (blocks(last, first.dependency, closing)) {
        List<Step> cycle = new ArrayList<>(path);
        cycle.set(0, new Step(path.get(0).occurrence(), closing));
        found.accept(cycle);
      }
      truncate(size);
      return;
    }
    if (edgesLeft == 1) {
      metLimit = true;
      return;
    }
    if (size > 1 && addsNothing.test(path)) {
      return;
    }
    for (Edge next : graph.holding(last.wanted())) {
      if (steps <= 0) {
        cutShort = true;
        return;
      }
      steps--;
      if (components.get(next.dependency.wanted()) == component && append(last, next)) {
        extend(first, component, edgesLeft - 1);
      }
      truncate(size);
    }
  }

  private boolean append(Dependency last, Edge next) {
    int hold = next.holdWantedBy(last);
    Occurrence occurrence = hold < 0 ? null : compatible(next);
    if (occurrence == null) {
      return false;
    }
    // The holder goes in first, so that a writer is checked against it too.
    int position = path.size();
    path.add(new Step(occurrence, hold));
    if (!blocks(last, next.dependency, hold)) {
      return false;
    }
    path.add(path.remove(position));
    return true;
  }

  /** Returns whether the holder stops the waiter, adding a queued writer if that takes one. */
  private boolean blocks(Dependency waiter, Dependency holder, int hold) {
    if (Access.excludes(waiter.wantedAccess(), holder.accesses[hold])) {
      return true;
    }
    for (Edge writer : graph.writing(waiter.wanted())) {
      Occurrence occurrence = compatible(writer);
      if (occurrence != null) {
        path.add(new Step(occurrence, Step.QUEUED_WRITER));
        return true;
      }
    }
    return false;
  }

  /** Returns an occurrence of the edge that can be pending together with the whole path. */
  private @Nullable Occurrence compatible(Edge edge) {
    for (Occurrence occurrence : edge.occurrences) {
      if (overlapsPath(occurrence)) {
        return sharesGateWithPath(edge) ? null : occurrence;
      }
    }
    return null;
  }

  private boolean sharesGateWithPath(Edge edge) {
    for (Step step : path) {
      if (edge.sharesGateWith(step.dependency())) {
        return true;
      }
    }
    return false;
  }

  private boolean overlapsPath(Occurrence occurrence) {
    for (Step step : path) {
      if (!step.occurrence().canOverlap(occurrence)) {
        return false;
      }
    }
    return true;
  }

  private void truncate(int size) {
    while (path.size() > size) {
      path.remove(path.size() - 1);
    }
  }
}
