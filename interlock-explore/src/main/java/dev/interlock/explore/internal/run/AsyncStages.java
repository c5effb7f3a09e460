package dev.interlock.explore.internal.run;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/*
 * Overview. The task behind runAsync or thenApplyAsync catches whatever is thrown and stores it in a future, which it
 * does not reveal. But the task is serializable, and a stream is shown each object that a field refers to: that is the
 * one supported way to the future, with no --add-opens and no Unsafe.
 *
 * A failed assertion there always fails the run. Any other exception may be what the test expects, so it counts as lost
 * only if no stage depends on the future and nobody can reach it, which takes a garbage collection to tell. The answer
 * is kept for each place that throws.
 */
/** Runs tasks, and sees the exceptions that {@link CompletableFuture}'s own tasks swallow. */
final class AsyncStages {
  private static final int MAX_PLACES = 32;

  private final Map<String, Boolean> lostAt = new HashMap<>();
  private @Nullable Peephole peephole;

  void run(Runnable task, Execution execution) {
    if (!(task instanceof CompletableFuture.AsynchronousCompletionTask)) {
      task.run();
      return;
    }
    Swallowed swallowed = runStage(task);
    if (swallowed != null && !execution.isOver() && isLost(swallowed)) {
      execution.lost(swallowed.thrown);
    }
  }

  private record Swallowed(Throwable thrown, WeakReference<Object> future) {}

  private @Nullable Swallowed runStage(Runnable task) {
    CompletableFuture<?> future = pendingFutureOf(task);
    // What whenComplete passes on, its action has seen.
    boolean followed = future == null
        || future.getNumberOfDependents() > 0
        || task.getClass().getName().endsWith("WhenComplete");
    task.run();
    if (future == null || !future.isCompletedExceptionally()) {
      return null;
    }
    Throwable thrown = exceptionOf(future);
    boolean handled = followed || thrown instanceof CancellationException;
    return thrown == null || (handled && !(thrown instanceof AssertionError))
        ? null
        : new Swallowed(thrown, new WeakReference<>(future));
  }

  private boolean isLost(Swallowed swallowed) {
    if (swallowed.thrown instanceof AssertionError) {
      return true;
    }
    String place = Failure.placeOf(swallowed.thrown);
    if (!lostAt.containsKey(place) && lostAt.size() < MAX_PLACES) {
      peephole = null;
      System.gc();
      lostAt.put(place, swallowed.future.refersTo(null));
    }
    return lostAt.getOrDefault(place, false);
  }

  private @Nullable CompletableFuture<?> pendingFutureOf(Runnable task) {
    try {
      if (peephole == null) {
        peephole = new Peephole();
      }
      CompletableFuture<?> future = peephole.futureOf(task);
      // A subclass may refuse to be asked, as a minimal stage does.
      return future != null && future.getClass() == CompletableFuture.class && !future.isDone()
          ? future
          : null;
    } catch (IOException | RuntimeException unreadable) {
      peephole = null;
      return null;
    }
  }

  private static @Nullable Throwable exceptionOf(CompletableFuture<?> failed) {
    try {
      failed.join();
      return null;
    } catch (CompletionException | CancellationException thrown) {
      return Failure.unwrap(thrown);
    }
  }

  /** Writes a task to nowhere, without following its fields, and notes its first future. */
  private static final class Peephole extends ObjectOutputStream {
    private static final int TASKS_BETWEEN_RESETS = 128;

    private @Nullable Object root;
    private @Nullable CompletableFuture<?> found;
    private int written;

    Peephole() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    @Nullable
    CompletableFuture<?> futureOf(Object task) throws IOException {
      if (++written % TASKS_BETWEEN_RESETS == 0) {
        reset();
      }
      root = task;
      found = null;
      writeObject(task);
      return found;
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
      if (found == null && object instanceof CompletableFuture<?> future) {
        found = future;
      }
      return object == root ? object : null;
    }
  }
}
