package dev.interlock.explore.internal.run;

import dev.interlock.explore.internal.run.Chain.Swallowed;
import dev.interlock.internal.point.Resumption;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A stage catches whatever its action throws and stores it in a future. So before a task that completes a
 * future is run, the stages that follow from it are listed, and afterwards they are asked how they ended. Promises does
 * the same for the futures that the scenario completes itself.
 *
 * A failed assertion there always fails the run. Any other exception may be what the test expects, so it counts as lost
 * only if no stage deals with it and nobody can reach a future that holds it, which takes a garbage collection to tell.
 * The answer is kept for each place that throws, and for each of the first few times in a run that it does.
 */

/** Runs tasks, and sees the exceptions that the stages of a {@link CompletableFuture} swallow. */
final class AsyncStages {
  private static final int MAX_COLLECTIONS = 32;
  private static final int TIMES_TOLD_APART = 4;
  private static final int MAX_STAGES = 64;

  /**
   * An asynchronous loop's chain grows with each step, so a long run looks less far along it. It
   * also leaves promises alone, since a run that never goes quiet would search for them 100,000
   * times.
   */
  private static final int LONG_RUN_STEPS = 1000;

  private static final int LONG_RUN_STAGES = 3;

  private final Map<String, Boolean> lostAt = new HashMap<>();
  private final Map<String, Integer> thrownInRun = new HashMap<>();
  private final Promises promises = new Promises(this);
  private final List<Swallowed> found = new ArrayList<>();

  private int limit;
  private boolean cutShort;
  private boolean someRunWasLong;
  private boolean unjudged;

  void beginRun() {
    limit = MAX_STAGES;
    promises.clear();
    thrownInRun.clear();
  }

  /** Returns sentences for the result, if some run's stages went unseen. */
  List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    if (cutShort) {
      caveats.add("A long chain of futures was checked for lost exceptions only in part");
    }
    if (someRunWasLong) {
      caveats.add(
          "After " + LONG_RUN_STEPS
              + " steps of a run, the futures that the test completes itself were not checked for lost exceptions");
    }
    if (promises.wasCutShort()) {
      caveats.add(
          "A task reached so many objects that only the nearest futures were checked for lost exceptions");
    }
    if (unjudged) {
      caveats.add(
          "A future holds an exception, and no garbage collection could tell whether anybody can read it");
    }
    String closed = promises.closedModule();
    if (closed != null) {
      caveats.add(
          "The module " + closed
              + " is not open, so the futures that its objects hold were not checked for lost exceptions");
    }
    return caveats;
  }

  void run(Runnable task, Execution execution) {
    int steps = execution.trace.steps().size();

    runStage(task, execution, steps);
    afterStep(execution, execution.trace.steps().size() != steps);
  }

  /** Prepares for a task that has stopped midway, or with null the body, to go on. */
  void beforeResuming(@Nullable Task task) {
    if (isLongRun()) {
      return;
    }
    if (task == null) {
      promises.beforeBody();
    } else {
      promises.beforeTask(task.work, List.of());
    }
  }

  /** Judges the step of a task or of the body, which is about to wait. */
  void beforeWaiting(Execution execution) {
    afterStep(execution, true);
  }

  /** A method of its own, so that no variable holds the chain during a collection. */
  private void runStage(Runnable task, Execution execution, int steps) {
    Chain chain = chainOf(task);
    if (!isLongRun()) {
      promises.beforeTask(task, chain == null ? List.of() : chain.actions());
    }
    task.run();
    if (chain != null && !execution.isOver()) {
      Swallowed swallowed = chain.swallowed(execution.trace.steps().size() != steps);
      if (swallowed != null) {
        found.add(swallowed);
      }
    }
  }

  private void afterStep(Execution execution, boolean assertionsOnly) {
    if (execution.isOver()) {
      return;
    }
    promises.afterStep(assertionsOnly, found);
    for (int i = 0; i < found.size(); i++) {
      if (isLost(found.get(i))) {
        execution.lost(found.get(i).thrown());
      }
    }
    found.clear();
    if (!isLongRun() && execution.trace.steps().size() >= LONG_RUN_STEPS) {
      limit = LONG_RUN_STAGES;
      someRunWasLong = true;
      promises.clear();
    }
  }

  private boolean isLongRun() {
    return limit == LONG_RUN_STAGES;
  }

  private boolean isLost(Swallowed swallowed) {
    if (swallowed.thrown() instanceof AssertionError) {
      return true;
    }
    String place = Failure.placeOf(swallowed.thrown());
    String key =
        place + "#" + Math.min(thrownInRun.merge(place, 1, Integer::sum), TIMES_TOLD_APART);
    if (!lostAt.containsKey(key) && lostAt.size() < MAX_COLLECTIONS) {
      lostAt.put(key, areUnreachable(swallowed.futures()));
    }
    unjudged |= !lostAt.containsKey(key);
    return lostAt.getOrDefault(key, false);
  }

  private boolean areUnreachable(List<WeakReference<Object>> futures) {
    promises.forgetEarlierSteps();
    WeakReference<Object> garbage = new WeakReference<>(new Object());
    System.gc();
    unjudged |= !garbage.refersTo(null); // As under -XX:+DisableExplicitGC.
    return futures.stream().allMatch(future -> future.refersTo(null));
  }

  private @Nullable Chain chainOf(Runnable task) {
    if (task instanceof Resumption resumption) {
      return resumption.stage().isDone() ? null : chainFrom(resumption.stage());
    }
    if (!(task instanceof CompletableFuture.AsynchronousCompletionTask)) {
      return null;
    }
    Completion own = new Completion(task);
    CompletableFuture<?> first = own.future();
    return first != null && Chain.isPlainAndPending(first) ? follow(new Chain(first, own)) : null;
  }

  /** Lists the stages that follow a future. */
  Chain chainFrom(CompletableFuture<?> first) {
    return follow(new Chain(first));
  }

  private Chain follow(Chain chain) {
    cutShort |= !chain.follow(limit);
    return chain;
  }
}
