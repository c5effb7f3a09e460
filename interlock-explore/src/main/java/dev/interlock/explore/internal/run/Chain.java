package dev.interlock.explore.internal.run;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The stages that one task may complete, as they were just before it ran. */
final class Chain {
  private final List<Stage> stages = new ArrayList<>();
  private final List<Object> actions = new ArrayList<>();

  /** An exception that no stage has dealt with, and the futures that hold it. */
  record Swallowed(Throwable thrown, List<WeakReference<Object>> futures) {}

  private static final class Stage {
    final CompletableFuture<?> future;

    /** Whether its action is shown a failure of its source, which it then passes on. */
    final boolean observes;

    final List<Stage> next = new ArrayList<>(1);
    int dependents;
    boolean hasOtherDependents;

    @Nullable
    Throwable thrown;

    Stage(CompletableFuture<?> future, boolean observes) {
      this.future = future;
      this.observes = observes;
    }

    /** Returns whether something that follows has seen the exception, or may yet. */
    @SuppressWarnings("ReferenceEquality") // A stage passes on the very same exception.
    boolean isFollowed() {
      return hasOtherDependents
          || next.stream().anyMatch(later -> later.observes || later.thrown != thrown);
    }
  }

  /** Starts a chain at a future that the scenario or a point completes. */
  Chain(CompletableFuture<?> first) {
    stages.add(new Stage(first, false));
  }

  /** Starts a chain at the future that {@code task} completes. */
  Chain(CompletableFuture<?> first, Completion task) {
    task.addActionsTo(actions);
    stages.add(new Stage(first, task.observes()));
  }

  /** Lists up to {@code limit} stages, and returns whether those are all. */
  boolean follow(int limit) {
    boolean whole = true;
    for (int i = 0; i < stages.size(); i++) {
      Stage stage = stages.get(i);
      int dependents = stage.future.getNumberOfDependents();
      whole &= dependents <= limit - stages.size();
      if (dependents > 0 && stages.size() < limit) {
        List<Completion> tasks = Completion.waitingFor(stage.future, limit - stages.size());
        for (int at = 0; at < tasks.size(); at++) {
          link(stage, tasks.get(at));
        }
      }
      stage.hasOtherDependents = stage.next.size() < dependents;
      stage.dependents = stage.future.getNumberOfDependents();
    }
    return whole;
  }

  CompletableFuture<?> head() {
    return stages.get(0).future;
  }

  /** Returns what the stages will run, and the values and executors that they hold. */
  List<Object> actions() {
    return actions;
  }

  /**
   * Returns whether any stage has other dependents than were listed. One that is done may have made
   * way for another.
   */
  boolean hasChanged() {
    for (int i = 0; i < stages.size(); i++) {
      Stage stage = stages.get(i);
      if (stage.future.isDone() || stage.future.getNumberOfDependents() != stage.dependents) {
        return true;
      }
    }
    return false;
  }

  /** As {@link #swallowed}, for a head whose own exception is whatever its completer chose. */
  @SuppressWarnings("ReferenceEquality") // A stage passes on the very same exception.
  @Nullable
  Swallowed swallowedAfterHead(boolean assertionsOnly) {
    Swallowed swallowed = stages.size() == 1 ? null : swallowed(assertionsOnly);
    return swallowed == null || swallowed.thrown == stages.get(0).thrown ? null : swallowed;
  }

  /** A subclass may refuse to be asked, as a minimal stage does. */
  static boolean isPlainAndPending(CompletableFuture<?> future) {
    return future.getClass() == CompletableFuture.class && !future.isDone();
  }

  /**
   * Returns, after the task, a failed assertion or else an exception that no stage has dealt with.
   *
   * @param stale whether other tasks have run meanwhile, and may have added stages
   */
  @Nullable
  Swallowed swallowed(boolean stale) {
    for (Stage stage : stages) {
      stage.thrown = exceptionOf(stage.future);
    }
    Swallowed swallowed = null;
    for (Stage stage : stages) {
      Throwable thrown = stage.thrown;
      if (thrown instanceof AssertionError) {
        return new Swallowed(thrown, List.of());
      }
      if (thrown != null && swallowed == null && !(stale && stages.size() > 1)) {
        swallowed = unlessHandled(thrown);
      }
    }
    return swallowed;
  }

  @SuppressWarnings("ReferenceEquality") // A stage passes on the very same exception.
  private @Nullable Swallowed unlessHandled(Throwable thrown) {
    List<Stage> holders =
        stages.stream().filter(stage -> stage.thrown == thrown).toList();
    Stage first = stages.get(0);
    boolean handled = thrown instanceof CancellationException
        || (first.observes && first.thrown == thrown)
        || (first.thrown != thrown && !isFromAStage(thrown))
        || holders.stream().anyMatch(Stage::isFollowed);
    return handled
        ? null
        : new Swallowed(
            thrown,
            holders.stream()
                .map(stage -> new WeakReference<Object>(stage.future))
                .toList());
  }

  /** An exception that came in from another future may have been dealt with there. */
  private static boolean isFromAStage(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getClassName().startsWith(CompletableFuture.class.getName())) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality") // Futures have no other equality.
  private void link(Stage source, Completion task) {
    task.addActionsTo(actions);
    CompletableFuture<?> future = task.future();
    if (future == null || !isPlainAndPending(future)) {
      return;
    }
    for (Stage known : stages) {
      if (known.future == future) {
        source.next.add(known);
        return;
      }
    }
    Stage stage = new Stage(future, task.observes());
    stages.add(stage);
    source.next.add(stage);
  }

  private static @Nullable Throwable exceptionOf(CompletableFuture<?> future) {
    try {
      if (future.isCompletedExceptionally()) {
        future.join();
      }
      return null;
    } catch (CompletionException | CancellationException thrown) {
      return Failure.unwrap(thrown);
    }
  }
}
