package dev.interlock.explore.internal.run;

import dev.interlock.explore.internal.run.Chain.Swallowed;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A promise is a future that the scenario completes by a call of its own, or through a Notify. Nothing tells
 * of that call, but the caller must be able to reach the promise: so before each step, the objects around the task are
 * searched for pending futures. These are watched for the rest of the run, with the stages that follow them, which are
 * listed again whenever they have changed. The body's variables cannot be read, so before it goes on, the search
 * starts from the latest tasks instead.
 */

/** Watches the stages that wait for a run's promises. */
final class Promises {
  private static final int MAX_WATCHED = 64;
  private static final int MAX_LATEST = 16;

  private final AsyncStages stages;
  private final Reach reach = new Reach();
  private final List<Chain> watched = new ArrayList<>();
  private final List<Object> latest = new ArrayList<>();

  private boolean tooMany;

  Promises(AsyncStages stages) {
    this.stages = stages;
  }

  /** Returns whether some promise may have gone unwatched, for lack of room. */
  boolean wasCutShort() {
    return tooMany || reach.wasCutShort();
  }

  @Nullable
  String closedModule() {
    return reach.closedModule();
  }

  /** Lets go of all that the last step could not reach. */
  void forgetEarlierSteps() {
    reach.forgetEarlierWalks();
  }

  void clear() {
    reach.begin();
    reach.forgetEarlierWalks();
    watched.clear();
    latest.clear();
  }

  /** Watches what a task can reach, by itself or through the stages that it completes. */
  void beforeTask(Object task, List<Object> actions) {
    reach.begin();
    addRoot(task);
    for (int i = 0; i < actions.size(); i++) {
      addRoot(actions.get(i));
    }
    search();
  }

  void beforeBody() {
    reach.begin();
    for (int i = latest.size() - 1; i >= 0; i--) {
      reach.addRoot(latest.get(i));
    }
    latest.clear();
    search();
  }

  /**
   * Lets go of the promises that are complete, and adds what their stages have swallowed.
   *
   * @param assertionsOnly whether the step may have dealt with an exception in a local variable
   */
  void afterStep(boolean assertionsOnly, List<Swallowed> found) {
    for (int i = watched.size() - 1; i >= 0; i--) {
      Chain chain = watched.get(i);
      if (chain.head().isDone()) {
        watched.remove(i);
        Swallowed swallowed = chain.swallowedAfterHead(assertionsOnly);
        if (swallowed != null) {
          found.add(swallowed);
        }
      } else if (chain.hasChanged()) {
        watched.set(i, list(chain.head()));
      }
    }
    search();
  }

  private void addRoot(Object root) {
    reach.addRoot(root);
    if (latest.size() == MAX_LATEST) {
      latest.remove(0);
    }
    latest.add(root);
  }

  private void search() {
    for (CompletableFuture<?> future = reach.nextPromise();
        future != null;
        future = reach.nextPromise()) {
      if (isWatched(future)) {
        continue;
      }
      if (watched.size() < MAX_WATCHED) {
        watched.add(list(future));
      } else {
        tooMany = true;
      }
    }
  }

  /** A stage's action may complete another promise. */
  private Chain list(CompletableFuture<?> promise) {
    Chain chain = stages.chainFrom(promise);
    List<Object> actions = chain.actions();
    for (int i = 0; i < actions.size(); i++) {
      reach.addRoot(actions.get(i));
    }
    return chain;
  }

  @SuppressWarnings("ReferenceEquality") // Futures have no other equality.
  private boolean isWatched(CompletableFuture<?> future) {
    for (int i = 0; i < watched.size(); i++) {
      if (watched.get(i).head() == future) {
        return true;
      }
    }
    return false;
  }
}
