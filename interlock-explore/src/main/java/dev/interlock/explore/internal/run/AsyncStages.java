package dev.interlock.explore.internal.run;

import dev.interlock.explore.internal.run.Chain.Swallowed;
import dev.interlock.internal.point.Resumption;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A stage catches whatever its action throws and stores it in a future. So before a task that completes a
 * future is run, the stages that follow from it are listed, and afterwards they are asked how they ended.
 *
 * A failed assertion there always fails the run. Any other exception may be what the test expects, so it counts as lost
 * only if no stage deals with it and nobody can reach a future that holds it, which takes a garbage collection to tell.
 * The answer is kept for each place that throws.
 */
/** Runs tasks, and sees the exceptions that the stages of a {@link CompletableFuture} swallow. */
final class AsyncStages {
  private static final int MAX_PLACES = 32;
  private static final int MAX_STAGES = 64;

  /** An asynchronous loop's chain grows with each step, so a long run looks less far along it. */
  private static final int LONG_RUN_STEPS = 1000;

  private static final int LONG_RUN_STAGES = 3;

  /** Listing stages costs more than running them, so a long search does it in a sample of runs. */
  private static final int THOROUGH_RUNS = 2000;

  private static final int SAMPLE_EVERY = 16;

  private final Map<String, Boolean> lostAt = new HashMap<>();
  private @Nullable Peephole peephole;
  private long searchRuns;
  private boolean thorough = true;
  private boolean sampled;

  /** Begins a run, which is either one of a search or a single schedule. */
  void begin(boolean ofSearch) {
    thorough = !ofSearch || ++searchRuns <= THOROUGH_RUNS || searchRuns % SAMPLE_EVERY == 0;
  }

  /** Returns a sentence for the result, if some run's later stages went unseen. */
  @Nullable
  String caveat() {
    return sampled
        ? "After " + THOROUGH_RUNS + " runs, the later stages of dropped futures were checked in"
            + " one run of " + SAMPLE_EVERY
        : null;
  }

  void run(Runnable task, Execution execution) {
    if (!(task instanceof CompletableFuture.AsynchronousCompletionTask
        || task instanceof Resumption)) {
      task.run();
      return;
    }
    Swallowed swallowed = runStage(task, execution);
    if (swallowed != null && !execution.isOver() && isLost(swallowed)) {
      execution.lost(swallowed.thrown());
    }
  }

  private @Nullable Swallowed runStage(Runnable task, Execution execution) {
    int steps = execution.trace.steps().size();
    Chain chain = chainOf(task, steps < LONG_RUN_STEPS ? MAX_STAGES : LONG_RUN_STAGES);
    task.run();
    return chain == null ? null : chain.swallowed(execution.trace.steps().size() != steps);
  }

  private boolean isLost(Swallowed swallowed) {
    if (swallowed.thrown() instanceof AssertionError) {
      return true;
    }
    String place = Failure.placeOf(swallowed.thrown());
    if (!lostAt.containsKey(place) && lostAt.size() < MAX_PLACES) {
      peephole = null;
      System.gc();
      lostAt.put(place, swallowed.futures().stream().allMatch(future -> future.refersTo(null)));
    }
    return lostAt.getOrDefault(place, false);
  }

  private @Nullable Chain chainOf(Runnable task, int limit) {
    try {
      if (peephole == null) {
        peephole = new Peephole();
      }
      if (task instanceof Resumption resumption) {
        CompletableFuture<?> parked = resumption.stage();
        return parked.isDone() ? null : chainFrom(parked, task, peephole, limit);
      }
      CompletableFuture<?> first = peephole.futureOf(task);
      return first != null && Chain.isPlainAndPending(first)
          ? chainFrom(first, task, peephole, limit)
          : null;
    } catch (IOException | RuntimeException unreadable) {
      peephole = null;
      return null;
    }
  }

  private Chain chainFrom(CompletableFuture<?> first, Runnable task, Peephole through, int limit)
      throws IOException {
    sampled |= !thorough && first.getNumberOfDependents() > 0;
    return new Chain(first, task, through, thorough ? limit : 1);
  }
}
