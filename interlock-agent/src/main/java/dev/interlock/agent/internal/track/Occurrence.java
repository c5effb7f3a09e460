package dev.interlock.agent.internal.track;

/** A {@link Dependency} at one point of its thread's happens-before order. */
public final class Occurrence {
  /** What occurred. */
  public final Dependency dependency;

  private final int slot;
  private final long epoch;
  private final long[] clock;

  /** Creates an occurrence whose thread writes {@code epoch} into entry {@code slot} of clocks. */
  public Occurrence(Dependency dependency, int slot, long epoch, long[] clock) {
    this.dependency = dependency;
    this.slot = slot;
    this.epoch = epoch;
    this.clock = clock;
  }

  /** Returns whether some schedule could have both threads at these two requests at once. */
  public boolean canOverlap(Occurrence other) {
    return dependency.thread != other.dependency.thread
        && !precedes(other)
        && !other.precedes(this);
  }

  private boolean precedes(Occurrence other) {
    return slot < other.clock.length && other.clock[slot] >= epoch;
  }
}
