package dev.interlock.diagnosis.internal.snapshot;

import dev.interlock.finding.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread in a {@link Snapshot}.
 *
 * @param id the JVM's id of the thread; negative where a dump gives none
 * @param name its name
 * @param state {@code TERMINATED} for a holder that has ended; {@code NEW} for one of which nothing
 *     but its name is known
 * @param stack its frames, innermost first; empty if they were not read
 * @param waiting what it waits for, if anything
 * @param holds what it holds, outermost first as far as is known
 * @param idle whether it is a worker between two tasks
 * @param progress differs between two snapshots if the thread is known to have moved
 * @param loopTask the event loop's task that it is running, if any
 */
public record ThreadState(
    long id,
    String name,
    Thread.State state,
    List<Location> stack,
    @Nullable Wait waiting,
    List<Hold> holds,
    boolean idle,
    long progress,
    @Nullable LoopTask loopTask) {
  /** Creates a state with copies of the lists. */
  public ThreadState {
    stack = List.copyOf(stack);
    holds = List.copyOf(holds);
  }

  /** Returns whether the thread has ended. */
  public boolean ended() {
    return state == Thread.State.TERMINATED;
  }

  /** Returns whether the thread is in a wait that has no time limit. */
  public boolean waitsUntimed() {
    return waiting != null && !waiting.timed();
  }

  /**
   * The work that keeps an event loop from its next task.
   *
   * @param loop the loop's name
   * @param turn stays the same for as long as the loop does not get on
   * @param mayBeMany whether the executor hides the ends of its tasks, so that a thread which moves
   *     may be working through a backlog
   */
  public record LoopTask(String loop, long turn, boolean mayBeMany) {}
}
