package dev.interlock.agent.internal.track;

import org.jspecify.annotations.Nullable;

/** Times the waits for the JDK's synchronizers, by hooks that only a contended one reaches. */
public final class Contention {
  private static volatile @Nullable Listener listener;

  private Contention() {}

  /** Hears of each wait at a known site, on the thread that waited, which is muted. */
  public interface Listener {
    /** The wait has ended, with or without the lock. */
    void waited(Object synchronizer, boolean shared, int site, long nanos);
  }

  /** Sets the one listener. */
  public static void listen(Listener value) {
    listener = value;
  }

  static void begin(TrackedThread me, boolean shared) {
    if (me.nextSite != Sites.UNKNOWN) {
      me.waitingToRead = shared;
      me.waitingSince = System.nanoTime();
    }
  }

  static void end(TrackedThread me, Object synchronizer) {
    long since = me.waitingSince;
    Listener hearing = listener;
    me.waitingSince = 0;
    if (since != 0 && hearing != null) {
      me.muted = true;
      try {
        hearing.waited(synchronizer, me.waitingToRead, me.nextSite, System.nanoTime() - since);
      } finally {
        me.muted = false;
      }
    }
  }
}
