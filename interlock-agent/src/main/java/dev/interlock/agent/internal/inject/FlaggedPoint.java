package dev.interlock.agent.internal.inject;

import dev.interlock.internal.Text;
import dev.interlock.internal.point.InjectedFailpoint;
import dev.interlock.internal.point.InjectionTarget;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that flags have put at one target. A thread counts as having reached it before it waits
 * there, so two points that wait for each other make a meeting.
 */
final class FlaggedPoint
    implements BiFunction<@Nullable Object, @Nullable String, Object @Nullable []> {
  final InjectionTarget target;

  private final InjectedFailpoint failpoint;
  private final Duration patience;
  private final Consumer<String> notes;
  private final Runnable firstReached;
  private final List<FlaggedPoint> awaited = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> reached = new CompletableFuture<>();

  /**
   * Creates a point that does nothing yet, and holds no thread for longer than {@code patience}.
   */
  FlaggedPoint(
      InjectionTarget target, Duration patience, Consumer<String> notes, Runnable firstReached) {
    this.target = target;
    this.failpoint = new InjectedFailpoint(target);
    this.patience = patience;
    this.notes = notes;
    this.firstReached = firstReached;
  }

  void configure(String actions) {
    failpoint.configure(actions);
  }

  void holdUntil(FlaggedPoint other) {
    awaited.add(other);
  }

  boolean wasReached() {
    return reached.isDone();
  }

  @Override
  public Object @Nullable [] apply(@Nullable Object instance, @Nullable String resultType) {
    if (!reached.isDone() && reached.complete(true)) {
      firstReached.run();
    }
    for (FlaggedPoint other : awaited) {
      await(other);
    }
    return failpoint.apply(instance, resultType);
  }

  /** An interrupt from before the point must not carry the thread through it. */
  private void await(FlaggedPoint other) {
    boolean interrupted = Thread.interrupted();
    try {
      other.reached.get(patience.toNanos(), TimeUnit.NANOSECONDS);
      awaited.remove(other);
    } catch (TimeoutException | ExecutionException inVain) {
      awaited.remove(other);
      notes.accept("The threads at " + Text.quoted(target.toString()) + " went on after "
          + patience.toSeconds() + " s, since none reached "
          + Text.quoted(other.target.toString()));
    } catch (InterruptedException whileHeld) {
      interrupted = true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
