package dev.interlock.agent.internal.track;

/** A {@link Dependency} at one point of its thread's happens-before order. */
public final class Occurrence {
  /** What occurred. */
  public final Dependency dependency;

  private final int slot;
  final long epoch;
  private final long[] clock;
  private final long floor = HappensBefore.floor();

  /** Creates an occurrence whose thread writes {@code epoch} into entry {@code slot} of clocks. */
  public Occurrence(Dependency dependency, int slot, long epoch, long[] clock) {
    this.dependency = dependency;
    this.slot = slot;
    this.epoch = epoch;
    this.clock = clock;
  }

  /**
   * Returns whether some schedule could have these two requests pending at once. Two of one thread
   * can be if they are in different tasks; see {@link Workers}.
   */
  public boolean canOverlap(Occurrence other) {
    return (dependency.thread != other.dependency.thread || epoch != other.epoch)
        && !precedes(other)
        && !other.precedes(this);
  }

  private boolean precedes(Occurrence other) {
    return epoch <= other.floor || isCoveredBy(other.clock);
  }

  boolean isCoveredBy(long[] later) {
    return slot < later.length && later[slot] >= epoch;
  }
}
