package dev.interlock.internal.point;

import dev.interlock.internal.Daemons;
import dev.interlock.internal.Scheduler;
import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One task's way through an armed yield point: what it waits for, and what waits for it. */
final class Passage {
  // Runs the handlers of tasks that their own executor refused, which the releasing thread must
  // not.
  private static final Executor REFUSED = Daemons.serial("refused-tasks", Integer.MAX_VALUE);

  private final List<CompletableFuture<?>> releases = new ArrayList<>(1);
  private final List<GateState> followers = new ArrayList<>(0);

  void waitsFor(CompletableFuture<?> release) {
    releases.add(release);
  }

  void opensOnDeparture(GateState follower) {
    followers.add(follower);
  }

  boolean isCaught() {
    return !releases.isEmpty();
  }

  void depart() {
    followers.forEach(GateState::open);
  }

  /**
   * Runs {@code resume} on the executor once every gate has let go.
   *
   * @param outcome fails if the executor refuses; if it ends first, the task leaves the gates
   */
  void resumeOn(Executor executor, Runnable resume, CompletableFuture<?> outcome) {
    Waits.whenEnded(outcome, this::leave);
    Waits.whenEnded(released(), () -> {
      if (outcome.isDone()) {
        return;
      }
      try {
        executor.execute(() -> {
          depart();
          resume.run();
        });
      } catch (RuntimeException refused) {
        REFUSED.execute(() -> outcome.completeExceptionally(refused));
      }
    });
  }

  /** Blocks until every gate has let go, or an interrupt comes. */
  void block(String point) {
    Waits.atSite(released(), Scheduler.FOREVER, () -> "the gate at " + Text.quoted(point));
  }

  private CompletableFuture<?> released() {
    return CompletableFuture.allOf(releases.toArray(CompletableFuture<?>[]::new));
  }

  /** Takes the task out of every gate, without allocating. */
  void leave() {
    for (int i = 0; i < releases.size(); i++) {
      releases.get(i).complete(null);
    }
  }
}
