package dev.interlock.point;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.lists;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class NotifyTest {
  final Notify notify = new Notify();

  @Test
  void anySequenceOfCallsWakesWhatAFlagAndAQueueWould() {
    qt().withFixedSeed(7)
        .forAll(lists().of(integers().between(0, 999)).ofSizeBetween(0, 60))
        .checkAssert(steps -> {
          Model model = new Model();
          steps.forEach(model::step);
        });
  }

  /** Drives a Notify beside a flag and a queue of waiters' numbers. */
  static final class Model {
    final Notify notify = new Notify();
    final List<CompletableFuture<Void>> futures = new ArrayList<>();
    final List<Integer> woken = new ArrayList<>();
    final List<Integer> expected = new ArrayList<>();
    final Deque<Integer> queue = new ArrayDeque<>();
    boolean permit;

    void step(int choice) {
      switch (choice % 8) {
        case 0, 1 -> {
          notify.notifyOne();
          wake(queue.pollFirst());
        }
        case 2 -> {
          notify.notifyLast();
          wake(queue.pollLast());
        }
        case 3 -> {
          notify.notifyWaiters();
          expected.addAll(queue);
          queue.clear();
        }
        case 4 -> cancel(choice / 8);
        default -> register();
      }
      assertThat(woken).isEqualTo(expected);
      assertThat(notify.waiters()).isEqualTo(queue.size());
    }

    void wake(Integer waiter) {
      if (waiter == null) {
        permit = true;
      } else {
        expected.add(waiter);
      }
    }

    void cancel(int choice) {
      if (!futures.isEmpty()) {
        futures.get(choice % futures.size()).cancel(false);
        queue.remove(choice % futures.size());
      }
    }

    void register() {
      int number = futures.size();
      futures.add(notify.notified());
      CompletableFuture<?> unused = futures.get(number).thenRun(() -> woken.add(number));
      (permit ? expected : queue).add(number);
      permit = false;
    }
  }

  @Test
  void everyOutsideCompletionLeavesTheQueue() {
    notify.notified().complete(null);
    notify.notified().completeExceptionally(new IllegalStateException());
    notify.notified().obtrudeValue(null);
    notify.notified().obtrudeException(new IllegalStateException());
    assertThat(notify.notified().orTimeout(1, NANOSECONDS)).failsWithin(Tasks.PATIENCE);
    assertThat(notify.notified().completeOnTimeout(null, 1, NANOSECONDS))
        .succeedsWithin(Tasks.PATIENCE);
    assertThat(notify.notified().completeAsync(() -> null, Runnable::run)).isDone();

    assertThat(notify.waiters()).isZero();
    notify.notifyOne();
    assertThat(notify.notified()).isCompleted();
  }

  @Test
  void aNotificationPassesOverAWaiterThatHasEndedButIsStillQueued() {
    CompletableFuture<Void> first = notify.notified();
    CompletableFuture<Void> second = notify.notified();
    Tasks tasks = new Tasks();
    assertThat(first.completeAsync(() -> null, tasks)).isNotDone();
    // The newest dependent runs first, so this runs before the waiter has left the queue.
    CompletableFuture<?> unused = first.whenComplete((value, failure) -> notify.notifyOne());

    tasks.drain();

    assertThat(second).isCompleted();
  }

  @Test
  void aBroadcastIsOneEventWhateverItsWaitersDo() {
    CompletableFuture<Void> again = notify.notified().thenCompose(woken -> notify.notified());
    CompletableFuture<Void> broken = notify.notified().thenRun(() -> {
      throw new IllegalStateException();
    });
    CompletableFuture<Void> last = notify.notified();

    notify.notifyWaiters();

    assertThat(again).isNotDone();
    assertThat(broken).isCompletedExceptionally();
    assertThat(last).isCompleted();
  }

  @Test
  void waitersRunOutsideTheLock() {
    CompletableFuture<Integer> seenFromAnotherThread = notify
        .notified()
        .thenApply(woken -> CompletableFuture.supplyAsync(notify::waiters)
            .orTimeout(20, SECONDS)
            .join());
    notify.notifyOne();
    assertThat(seenFromAnotherThread).isCompletedWithValue(0);
  }
}
