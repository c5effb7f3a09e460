package dev.interlock.explore;

import dev.interlock.explore.internal.search.Scripted;
import dev.interlock.explore.internal.search.Scripted.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An order for {@link Explorer#pin}: which executors run, and when gates open. It is immutable.
 *
 * <pre>{@code
 * Script.start().then("a").then("b").then(gate::open).then("a")
 * }</pre>
 */
public final class Script {
  private final List<Move> moves;

  private Script(List<Move> moves) {
    this.moves = moves;
  }

  /** Returns the empty script. After a script's end, whatever is left runs in the default order. */
  public static Script start() {
    return new Script(List.of());
  }

  /** Adds that the named executor or thread runs, until it is idle, at a gate or waiting. */
  public Script then(String executor) {
    return with(new Scripted.RunLane(Objects.requireNonNull(executor, "executor")));
  }

  /** Adds an action that does not block, such as opening a gate. */
  public Script then(Runnable action) {
    return with(new Scripted.Act(Objects.requireNonNull(action, "action")));
  }

  /**
   * Adds that, with nothing left to run, time passes or the body goes on until there is something.
   * Without this, an executor that has nothing to run at its turn is passed over.
   */
  public Script thenWait() {
    return with(new Scripted.Wait());
  }

  List<Move> moves() {
    return moves;
  }

  private Script with(Move move) {
    List<Move> longer = new ArrayList<>(moves);
    longer.add(move);
    return new Script(longer);
  }
}
