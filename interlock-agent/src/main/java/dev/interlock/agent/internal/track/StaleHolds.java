package dev.interlock.agent.internal.track;

import java.util.Objects;

/**
 * Heals a thread's record where a stack overflow kept a hook from seeing a release, or another
 * thread did the release.
 */
final class StaleHolds {
  private StaleHolds() {}

  /** Checks the outermost {@code count} holds, and returns whether it dropped any. */
  static boolean drop(TrackedThread me, int count) {
    int depth = me.depth;
    for (int i = count - 1; i >= 0; i--) {
      if (isReleased(Objects.requireNonNull(me.locks[i]), me.accesses[i])) {
        me.removeAt(i);
      }
    }
    return me.depth < depth;
  }

  /** Only the stack tells whether a bin is held. Returns whether any was dropped. */
  static boolean dropBins(TrackedThread me, StackTraceElement[] stack) {
    int depth = me.depth;
    for (int i = depth - 2; i >= 0; i--) {
      if (Access.sort(me.accesses[i]) == Access.BIN && !Frames.callsMap(stack)) {
        me.removeAt(i);
      }
    }
    return me.depth < depth;
  }

  private static boolean isReleased(Object lock, long access) {
    return switch (Access.sort(access)) {
      case Access.MONITOR -> !Thread.holdsLock(lock);
      case Access.LOCK, Access.WRITE -> JdkFields.isNotOwned(lock);
      case Access.WRITE + Access.READ -> JdkFields.isFree(lock);
      default -> Access.isOwnerless(access) && Ownerless.isHandedOver(lock);
    };
  }
}
