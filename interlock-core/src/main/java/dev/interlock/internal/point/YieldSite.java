package dev.interlock.internal.point;

import dev.interlock.internal.Headroom;
import dev.interlock.internal.Log;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.LockInspector;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The forms of a yield point while points are on. Each is entered first, which is all that an
 * unarmed point does.
 */
public final class YieldSite extends Site {
  private final List<GateState> gates = new CopyOnWriteArrayList<>();

  YieldSite(String name) {
    super(name);
  }

  /**
   * Returns a stage that completes when a task that has {@linkplain #enter entered} may carry on.
   */
  public CompletionStage<@Nullable Void> pass(@Nullable Object instance, Executor executor) {
    CompletableFuture<@Nullable Void> resumed = new Resumable<>();
    Runnable resume = new Resumption(resumed, () -> resumed.complete(null));
    return suspend(instance, true, executor, resume, resumed) ? resumed : Passed.STAGE;
  }

  /**
   * Returns true if the continuation of a task that has entered will be run later, and false if the
   * caller must run it.
   */
  public boolean defer(@Nullable Object instance, Executor executor, Runnable continuation) {
    Objects.requireNonNull(continuation, "continuation");
    CompletableFuture<?> lost = new CompletableFuture<>();
    CompletableFuture<?> unused =
        lost.whenComplete((nothing, failure) -> Log.warn("A task released at " + Text.quoted(name)
            + " was lost: its executor threw " + failure.getClass().getName()));
    return suspend(instance, true, executor, continuation, lost);
  }

  /**
   * Checks the caller, and returns whether {@code stage} has to be {@linkplain #follow followed}.
   */
  public boolean enterAfter(CompletionStage<?> stage, Executor executor) {
    check(executor);
    if (isQuiet() && isDone(stage)) {
      return false; // Whether it failed makes no difference then.
    }
    return !isDone(stage) || stage.toCompletableFuture().isCompletedExceptionally() || reach();
  }

  // A subclass, such as the JDK's minimal stage, may refuse to tell.
  private static boolean isDone(CompletionStage<?> stage) {
    return stage.getClass() == CompletableFuture.class
        && stage instanceof CompletableFuture<?> future
        && future.isDone();
  }

  /**
   * Returns a stage that reaches the point after {@code stage}. Where no gate catches it, it acts
   * as {@code stage} would: it has the same failure, and cancelling it cancels {@code stage}.
   */
  public <T extends @Nullable Object> CompletionStage<T> follow(
      @Nullable Object instance, CompletionStage<T> stage, Executor executor) {
    CompletableFuture<T> result = new Relay<>(stage);
    stage.whenComplete((value, failure) -> {
      Runnable resume = new Resumption(result, () -> result.complete(value));
      try {
        if (failure != null) {
          result.completeExceptionally(failure);
        } else if (result.isDone()
            || !enter(executor)
            || !suspend(instance, false, executor, resume, result)) {
          result.complete(value);
        }
      } catch (RuntimeException | Error broken) {
        result.completeExceptionally(broken);
      }
    });
    return result;
  }

  /** Checks that the caller may block, and returns whether {@link #block} may want it to. */
  public boolean enterToBlock() {
    if (!LockInspector.mayBlock()) {
      EventLoops.requireNone(name);
      LockInspector.requireNoLockHeld(name);
    }
    return reach();
  }

  /** Blocks the thread while a gate holds it. */
  public void block(@Nullable Object instance) {
    // An interrupt from before the point must not carry the thread through a gate.
    boolean interrupted = isArmed() && Thread.interrupted();
    Passage passage = new Passage();
    try {
      arrive(passage, instance, true);
      if (passage.isCaught()) {
        passage.block(name);
      } else {
        Interceptors.block(name);
      }
      passage.depart();
    } finally {
      passage.leave();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Checks the caller, and returns whether a gate or an interceptor may want its task. */
  public boolean enter(Executor executor) {
    check(executor);
    return reach();
  }

  private void check(Executor executor) {
    Objects.requireNonNull(executor, "executor");
    if (LockInspector.mayHoldALock()) {
      LockInspector.requireNoLockHeld(name);
    }
  }

  private boolean suspend(
      @Nullable Object instance,
      boolean atCaller,
      Executor executor,
      Runnable resume,
      CompletableFuture<?> outcome) {
    Passage passage = new Passage();
    try {
      arrive(passage, instance, atCaller);
      if (passage.isCaught()) {
        passage.resumeOn(executor, resume, outcome);
        return true;
      }
    } catch (VirtualMachineError | BootstrapMethodError noRoom) {
      passage.leave(); // Or a task that is gone would swallow a release.
      throw noRoom;
    }
    passage.depart();
    return Interceptors.suspend(name, executor, resume);
  }

  /**
   * Presents the task to each gate. {@code atCaller} says that the point's line is on the stack.
   */
  private void arrive(Passage passage, @Nullable Object instance, boolean atCaller) {
    if (isArmed()) {
      Headroom.require();
      Scope scope = Scope.current();
      for (GateState gate : gates) {
        if (gate.concerns(instance, scope)) {
          gate.arrive(passage, atCaller);
        }
      }
    }
  }

  synchronized void add(GateState gate) {
    for (GateState other : gates) {
      if (gate.conflictsWith(other)) {
        throw new IllegalStateException("The " + other + " is armed already. Close it first.");
      }
    }
    gates.add(gate);
  }

  void remove(GateState gate) {
    gates.remove(gate);
  }

  List<GateState> gates() {
    return gates;
  }

  @Override
  boolean isArmed() {
    return !gates.isEmpty();
  }

  /** Stands in for a stage, and passes a cancellation back to it. */
  private static final class Relay<T extends @Nullable Object> extends Resumable<T> {
    private final CompletionStage<T> source;

    Relay(CompletionStage<T> source) {
      this.source = source;
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      try {
        source.toCompletableFuture().cancel(mayInterrupt);
      } catch (UnsupportedOperationException notCancellable) {
        // Such a stage cannot be cancelled with points off either.
      }
      return super.cancel(mayInterrupt);
    }
  }
}
