package dev.interlock.explore.internal.run;

import dev.interlock.explore.internal.run.Chain.Swallowed;
import dev.interlock.point.Notify;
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

  Promises(AsyncStages stages) {
    this.stages = stages;
  }

  /** A subclass other than a Notify's waiter may refuse to be asked, or run the user's code. */
  static boolean canWatch(Class<?> type) {
    return type == CompletableFuture.class
        || (type.getSuperclass() == CompletableFuture.class && type.getNestHost() == Notify.class);
  }

  @Nullable
  String closedModule() {
    return reach.closedModule();
  }

  void clear() {
    reach.clear();
    watched.clear();
    latest.clear();
  }

  /** Watches what a task can reach, by itself or through the stages that it completes. */
  void beforeTask(Object task, List<Object> actions) {
    reach.clear();
    addRoot(task);
    for (int i = 0; i < actions.size(); i++) {
      addRoot(actions.get(i));
    }
    search();
  }

  void beforeBody() {
    reach.clear();
    for (int i = latest.size() - 1; i >= 0; i--) {
      reach.add(latest.get(i));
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
    reach.add(root);
    if (latest.size() == MAX_LATEST) {
      latest.remove(0);
    }
    latest.add(root);
  }

  private void search() {
    for (Object object = reach.next(); object != null; object = reach.next()) {
      if (object instanceof CompletableFuture<?> future
          && canWatch(future.getClass())
          && !future.isDone()
          && watched.size() < MAX_WATCHED
          && !isWatched(future)) {
        watched.add(list(future));
      }
    }
  }

  /** A stage's action may complete another promise. */
  private Chain list(CompletableFuture<?> promise) {
    Chain chain = stages.chainFrom(promise, this);
    chain.actions().forEach(reach::add);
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
