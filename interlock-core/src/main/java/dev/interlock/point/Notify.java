package dev.interlock.point;

import dev.interlock.internal.Headroom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Wakes asynchronous tasks. It holds at most one permit and a first-in, first-out queue of waiters,
 * carries no value, and works whether or not points are on.
 *
 * <p>To wait for a condition, register first, then test, then wait; testing first can miss a
 * broadcast.
 *
 * <pre>{@code
 * CompletionStage<Void> whenReady() {
 *   CompletableFuture<Void> woken = changed.notified();
 *   if (ready()) {
 *     woken.cancel(false);
 *     return CompletableFuture.completedFuture(null);
 *   }
 *   return woken.thenComposeAsync(unused -> whenReady(), loop);
 * }
 * }</pre>
 *
 * <p>Hazards. A waiter stays queued until it is itself completed or cancelled: {@code anyOf}, a
 * timed {@code get} and cancelling a derived stage all leave it there, where it swallows a later
 * {@link #notifyOne}. Stages that are not {@code Async} run on the notifying thread.
 *
 * <p>Memory consistency: whatever precedes a notification happens-before whatever follows the wait
 * that it satisfies.
 */
public final class Notify {
  /*
   * Overview. The waiters form a ring through `queue`, which is also the lock. Completion is
   * delivery, and happens outside the lock because it runs the waiters' code. So a chosen waiter may
   * be cancelled first; wake() then returns false and the notification goes round again.
   */
  static {
    // The first completion links, which takes heap and much stack. A chosen waiter cannot wait for
    // that.
    CompletableFuture<Boolean> rehearsed = new CompletableFuture<>();
    CompletableFuture<?> unused = rehearsed.thenApply(Boolean::valueOf);
    rehearsed.complete(true);
    Headroom.prepare();
  }

  private final Waiter queue = new Waiter();
  private boolean permit;
  private int waiting;

  /** Creates one with no permit. */
  public Notify() {}

  /**
   * Takes the permit and returns a completed future, or else joins the queue. Completing the future
   * from outside, as {@code cancel} and {@code orTimeout} do, leaves the queue and consumes
   * nothing.
   */
  public CompletableFuture<@Nullable Void> notified() {
    synchronized (queue) {
      if (permit) {
        permit = false;
        return CompletableFuture.completedFuture(null);
      }
      Waiter waiter = new Waiter();
      waiter.link();
      return waiter;
    }
  }

  /** Wakes the waiter that has been queued longest or, if there is none, stores the permit. */
  public void notifyOne() {
    wakeOne(true);
  }

  /** Wakes the newest waiter or, if there is none, stores the permit. */
  public void notifyLast() {
    wakeOne(false);
  }

  /** Wakes those that are queued now. It stores no permit, and leaves a stored one in place. */
  public void notifyWaiters() {
    Headroom.require();
    List<Waiter> woken;
    synchronized (queue) {
      if (waiting == 0) {
        return;
      }
      woken = new ArrayList<>(waiting);
      while (waiting > 0) {
        woken.add(queue.next);
        queue.next.unlink();
      }
    }
    wakeAll(woken);
  }

  /** Nobody else can reach these waiters any more, so the failure of one must not cost the rest. */
  private static void wakeAll(List<Waiter> woken) {
    VirtualMachineError failure = null;
    for (int i = 0; i < woken.size(); i++) {
      try {
        woken.get(i).wake();
      } catch (VirtualMachineError noRoom) {
        failure = noRoom;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Returns the number of queued waiters. */
  public int waiters() {
    synchronized (queue) {
      return waiting;
    }
  }

  private void wakeOne(boolean oldest) {
    Headroom.require();
    Waiter chosen;
    do {
      synchronized (queue) {
        if (waiting == 0) {
          permit = true;
          return;
        }
        chosen = oldest ? queue.next : queue.previous;
        chosen.unlink();
      }
    } while (!chosen.wake());
  }

  /**
   * A link of the ring, which points at itself while it is not queued. It overrides each way to
   * complete it from outside; a dependent stage would do, but doubles the cost of a wake-up.
   */
  private final class Waiter extends CompletableFuture<@Nullable Void> {
    Waiter previous = this;
    Waiter next = this;

    void link() {
      previous = queue.previous;
      next = queue;
      previous.next = this;
      next.previous = this;
      waiting++;
    }

    void unlink() {
      previous.next = next;
      next.previous = previous;
      previous = this;
      next = this;
      waiting--;
    }

    boolean wake() {
      return super.complete(null);
    }

    private void leave() {
      synchronized (queue) {
        if (next != this) {
          unlink();
        }
      }
    }

    @Override
    public boolean complete(@Nullable Void value) {
      leave();
      return super.complete(null);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
      Objects.requireNonNull(failure);
      leave();
      return super.completeExceptionally(failure);
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      leave();
      return super.cancel(mayInterrupt);
    }

    @Override
    public void obtrudeValue(@Nullable Void value) {
      leave();
      super.obtrudeValue(null);
    }

    @Override
    public void obtrudeException(Throwable failure) {
      Objects.requireNonNull(failure);
      leave();
      super.obtrudeException(failure);
    }

    @Override
    public CompletableFuture<@Nullable Void> completeAsync(
        Supplier<? extends @Nullable Void> supplier, Executor executor) {
      CompletableFuture<?> unused = whenComplete((value, failure) -> leave());
      return super.completeAsync(supplier, executor);
    }
  }
}
