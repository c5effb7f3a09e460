package dev.interlock.explore.internal.run;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A CompletableFuture's tasks do not reveal the future that they complete, but they are serializable, so their
 * fields can be read. A future is not, and the tasks that wait for it form a linked stack. An "either" stage that its
 * other source sets off is handed to its executor while it is still on top of that stack, and so leads to the rest. Once
 * it has run, the future drops it and is as it was.
 */
/** One of a {@link CompletableFuture}'s own tasks. */
final class Completion {
  private static final ClassValue<Fields> FIELDS = new ClassValue<>() {
    @Override
    protected Fields computeValue(Class<?> type) {
      return new Fields(type);
    }
  };

  private final Object task;
  private final Fields fields;

  private static final class Fields {
    final boolean observes;
    final List<SerialField> actions = new ArrayList<>();

    @Nullable
    SerialField next;

    @Nullable
    SerialField future;

    /** On the second source of a stage lies a stand-in, which has this to lead to the real task. */
    @Nullable
    SerialField real;

    Fields(Class<?> type) {
      observes = type.getName().endsWith("WhenComplete");
      for (Class<?> at = type;
          at.getNestHost() == CompletableFuture.class;
          at = at.getSuperclass()) {
        for (Field field : at.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())) {
            note(field);
          }
        }
      }
    }

    private void note(Field field) {
      switch (field.getName()) {
        case "next" -> next = new SerialField(field);
        case "dep" -> future = new SerialField(field);
        case "base" -> real = new SerialField(field);
        case "fn", "executor" -> actions.add(new SerialField(field));
        default -> {}
      }
    }
  }

  /** Keeps the task that it is given. */
  private static final class Hand implements Executor {
    @Nullable
    Runnable task;

    @Override
    public void execute(Runnable given) {
      task = given;
    }
  }

  Completion(Object task) {
    this.task = task;
    this.fields = FIELDS.get(task.getClass());
  }

  /** Returns up to {@code limit} of the tasks that wait for an incomplete future. */
  static List<Completion> waitingFor(CompletableFuture<?> future, int limit) {
    Hand hand = new Hand();
    CompletableFuture<Boolean> trigger = new CompletableFuture<>();
    Object unused = future.runAfterEitherAsync(trigger, () -> {}, hand);
    trigger.complete(true);
    Runnable top = hand.task;
    if (top == null) {
      return List.of();
    }
    try {
      return new Completion(top).below(limit);
    } finally {
      top.run();
    }
  }

  /** Returns the future that it completes, if any. */
  @Nullable
  CompletableFuture<?> future() {
    return (CompletableFuture<?>) read(fields.future);
  }

  /** Returns whether its action is shown a failure of its source, which it then passes on. */
  boolean observes() {
    return fields.observes;
  }

  /** Adds the user's function and executor, if it has them. */
  void addActionsTo(List<Object> actions) {
    for (int i = 0; i < fields.actions.size(); i++) {
      Object action = read(fields.actions.get(i));
      if (action != null) {
        actions.add(action);
      }
    }
  }

  private List<Completion> below(int limit) {
    List<Completion> below = new ArrayList<>();
    Object next = read(fields.next);
    while (next != null && below.size() < limit) {
      Completion one = new Completion(next);
      Object real = one.read(one.fields.real);
      below.add(real == null ? one : new Completion(real));
      next = one.read(one.fields.next);
    }
    return below;
  }

  private @Nullable Object read(@Nullable SerialField field) {
    return field == null ? null : field.in(task);
  }
}
