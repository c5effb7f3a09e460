package dev.interlock.explore.internal.run;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A real thread that runs a scenario's code, whenever it has the turn. */
final class Carrier extends Thread {
  private static final int SPINS = Runtime.getRuntime().availableProcessors() > 1 ? 100 : 0;

  final Crew crew;

  /** The task to start with the next turn; null to go on with what is on the stack. */
  @Nullable
  Task assigned;

  /** Whether a task is on this thread's stack, or is about to be. */
  volatile boolean busy;

  private volatile boolean turn;

  /** An interrupt is kept here during a wait for the turn, which it must not end. */
  private volatile boolean interruptKept;

  Carrier(Crew crew, String name) {
    super(name);
    this.crew = crew;

    setDaemon(true);
  }

  /** Returns the calling thread if it belongs to any exploration. */
  static @Nullable Carrier current() {
    return currentThread() instanceof Carrier carrier ? carrier : null;
  }

  @Override
  public void run() {
    crew.live(this);
  }

  @Override
  public void interrupt() {
    Carrier caller = current();
    if (caller != null && caller != this && caller.crew == crew) {
      interruptKept = true;
    } else {
      super.interrupt();
    }
  }

  @Override
  public boolean isInterrupted() {
    return interruptKept || super.isInterrupted();
  }

  void giveTurn() {
    turn = true;
    LockSupport.unpark(this);
  }

  /** Notes an interrupt before the turn is given away, so that the next holder can see it. */
  void keepInterrupt() {
    if (interrupted()) {
      interruptKept = true;
    }
  }

  void clearInterrupt() {
    keepInterrupt();
    if (interruptKept) {
      interruptKept = false;
    }
  }

  /**
   * Waits for the turn, and returns false if the crew is dismissed or {@code execution} ends first.
   */
  boolean awaitTurn(@Nullable Execution execution) {
    for (int spins = SPINS; !turn; spins--) {
      if (crew.isDismissed() || (execution != null && execution.isOver())) {
        return false;
      }
      if (spins > 0) {
        onSpinWait();
      } else {
        LockSupport.park(this);
        keepInterrupt();
      }
    }
    turn = false;
    if (interruptKept) {
      interruptKept = false;
      super.interrupt();
    }
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // The blocker is this very thread, or the user's object.
  boolean isWaitingForTurn() {
    return LockSupport.getBlocker(this) == this;
  }
}
