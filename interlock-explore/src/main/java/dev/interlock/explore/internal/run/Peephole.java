package dev.interlock.explore.internal.run;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletableFuture.AsynchronousCompletionTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A CompletableFuture's tasks do not reveal the future that they complete. But they are serializable, and a
 * stream is shown each object that a field refers to: that is the one way to it with no --add-opens and no Unsafe.
 *
 * Nor does a future reveal the tasks that wait for it, which form a linked stack. An "either" stage that its other
 * source sets off is handed to its executor while it is still on top of that stack, and so leads to the rest. Once it
 * has run, the future drops it and is as it was.
 */
/** Writes a future's tasks to nowhere, without following their fields, to see what they hold. */
final class Peephole extends ObjectOutputStream {
  private static final int TASKS_BETWEEN_RESETS = 128;

  private final List<Object> links = new ArrayList<>();
  private final List<Object> others = new ArrayList<>();
  private @Nullable Object root;
  private @Nullable CompletableFuture<?> found;
  private int written;

  /**
   * A task, and the future that it completes, if any.
   *
   * @param actions whatever else it holds, such as the user's function
   */
  record Dependent(Object task, @Nullable CompletableFuture<?> future, List<Object> actions) {}

  Peephole() throws IOException {
    super(OutputStream.nullOutputStream());
    enableReplaceObject(true);
  }

  /** Returns what a task holds. */
  Dependent look(Object task) throws IOException {
    if (++written % TASKS_BETWEEN_RESETS == 0) {
      reset();
    }
    return show(task);
  }

  /** A stream is shown each object only once, and the tasks of one stack share theirs. */
  private Dependent showAfresh(Object task) throws IOException {
    reset();
    return show(task);
  }

  private Dependent show(Object task) throws IOException {
    links.clear();
    others.clear();
    root = task;
    found = null;
    writeObject(task);
    return new Dependent(task, found, List.copyOf(others));
  }

  /** Returns up to {@code limit} of the tasks that wait for an incomplete future. */
  List<Dependent> dependentsOf(CompletableFuture<?> future, int limit) throws IOException {
    AtomicReference<@Nullable Runnable> handed = new AtomicReference<>();
    CompletableFuture<Boolean> trigger = new CompletableFuture<>();
    Object unused = future.runAfterEitherAsync(trigger, () -> {}, handed::set);
    trigger.complete(true);
    Runnable top = handed.get();
    if (top == null) {
      return List.of();
    }
    try {
      return below(top, limit);
    } finally {
      top.run();
    }
  }

  private List<Dependent> below(Object top, int limit) throws IOException {
    List<Dependent> dependents = new ArrayList<>();
    Object unused = showAfresh(top);
    Object task = links.isEmpty() ? null : links.get(0);
    while (task != null && dependents.size() < limit) {
      Dependent shown = showAfresh(task);
      // On the second source of a stage lies a stand-in, whose last link is the real task.
      Object real = task.getClass().getName().endsWith("$CoCompletion") && !links.isEmpty()
          ? links.remove(links.size() - 1)
          : null;
      Object next = links.isEmpty() ? null : links.get(0);
      dependents.add(real == null ? shown : showAfresh(real));
      task = next;
    }
    reset();
    return dependents;
  }

  @Override
  protected void writeClassDescriptor(ObjectStreamClass unread) {}

  @Override
  protected @Nullable Object replaceObject(Object object) {
    if (object == root) {
      return object;
    }
    if (object instanceof AsynchronousCompletionTask) {
      links.add(object);
    } else if (!(object instanceof CompletableFuture<?> future)) {
      others.add(object);
    } else if (found == null) {
      found = future;
    }
    return null;
  }
}
