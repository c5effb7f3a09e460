package dev.interlock.agent.internal.track;

/*
 * Overview. Giving each future or task a clock of its own costs an identity hash and some cache
 * misses. So while the objects of one class are handed over at a very high rate, they share one.
 *
 * Invariant: `all` covers every clock that was published on an object of the class, and `shared`
 * every one that was not also published on the object itself. So an observer misses nothing,
 * whichever of the two ways it and the publisher took.
 */
/**
 * The hand-offs of the objects of one class, which is known by its identity hash alone; or all
 * signals.
 */
final class Traffic {
  /** Each thread counts one hand-off in this many, so that threads seldom write here. */
  static final int COUNTED_EVERY = 61;

  private static final int BUSY_PER_TICK = 5000;
  private static final int ALWAYS_EXACT = 200_000;
  private static final int CLASS_SLOTS = 1024;

  /** The last one is for signals. */
  private static final Traffic[] CLASSES = new Traffic[CLASS_SLOTS + 1];

  static {
    for (int i = 0; i < CLASSES.length; i++) {
      CLASSES[i] = new Traffic();
    }
  }

  final GrowingClock all = new GrowingClock();
  final GrowingClock shared = new GrowingClock();

  /** Whether the objects share a clock now. A stale reading is harmless. */
  boolean busy;

  private int inThisTick;
  private long total;

  private Traffic() {}

  static Traffic of(Object handedOver) {
    return CLASSES[System.identityHashCode(handedOver.getClass()) & (CLASS_SLOTS - 1)];
  }

  static Traffic ofSignals() {
    return CLASSES[CLASS_SLOTS];
  }

  /** Decides for each class whether it is busy during the next tick. */
  static void tick() {
    for (Traffic traffic : CLASSES) {
      if (traffic.busy || traffic.inThisTick > 0) {
        traffic.total += traffic.inThisTick;
        traffic.busy = traffic.inThisTick >= BUSY_PER_TICK && traffic.total >= ALWAYS_EXACT;
        traffic.inThisTick = 0;
      }
    }
  }

  /** Returns whether any objects have ever shared a clock. */
  static boolean anyShared() {
    for (Traffic traffic : CLASSES) {
      if (traffic.shared.get() != Clocks.NOTHING) {
        return true;
      }
    }
    return false;
  }

  /** Publishes a clock for all the objects if they are busy, and returns whether they are. */
  boolean share(TrackedThread me, long[] clock) {
    count(me);
    if (!busy) {
      return false;
    }
    if (me.sharedClock != clock || me.sharedWith != this) {
      shared.add(all.add(clock));
      me.sharedClock = clock;
      me.sharedWith = this;
    }
    return true;
  }

  void count(TrackedThread me) {
    if (--me.untilCounted <= 0) {
      me.untilCounted = COUNTED_EVERY;
      inThisTick += COUNTED_EVERY;
    }
  }
}
