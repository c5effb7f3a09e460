package dev.interlock.point;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
   * be cancelled first; complete() then returns false and the notification goes round again.
   */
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
    Waiter waiter;
    synchronized (queue) {
      if (permit) {
        permit = false;
        return CompletableFuture.completedFuture(null);
      }
      waiter = new Waiter();
      waiter.previous = queue.previous;
      waiter.next = queue;
      queue.previous.next = waiter;
      queue.previous = waiter;
      waiting++;
    }
    CompletableFuture<?> unused = waiter.handle((value, failure) -> leave(waiter));
    return waiter;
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
    List<Waiter> woken;
    synchronized (queue) {
      if (waiting == 0) {
        return;
      }
      woken = new ArrayList<>(waiting);
      while (waiting > 0) {
        woken.add(unlink(queue.next));
      }
    }
    woken.forEach(waiter -> waiter.complete(null));
  }

  /** Returns the number of queued waiters. */
  public int waiters() {
    synchronized (queue) {
      return waiting;
    }
  }

  private void wakeOne(boolean oldest) {
    Waiter chosen;
    do {
      synchronized (queue) {
        if (waiting == 0) {
          permit = true;
          return;
        }
        chosen = unlink(oldest ? queue.next : queue.previous);
      }
    } while (!chosen.complete(null));
  }

  private boolean leave(Waiter waiter) {
    synchronized (queue) {
      boolean queued = waiter.next != waiter;
      if (queued) {
        Waiter unused = unlink(waiter);
      }
      return queued;
    }
  }

  private Waiter unlink(Waiter waiter) {
    waiter.previous.next = waiter.next;
    waiter.next.previous = waiter.previous;
    waiter.previous = waiter;
    waiter.next = waiter;
    waiting--;
    return waiter;
  }

  /** A link of the ring. It points at itself while it is not queued. */
  private static final class Waiter extends CompletableFuture<@Nullable Void> {
    Waiter previous = this;
    Waiter next = this;
  }
}
