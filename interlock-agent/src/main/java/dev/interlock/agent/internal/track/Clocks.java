package dev.interlock.agent.internal.track;

import java.util.Arrays;

/** Vector clocks, as arrays that never change. The last entry of one is never zero. */
final class Clocks {
  static final long[] NOTHING = {};

  private Clocks() {}

  /** Returns the least clock that covers both; {@code first} itself if it does. */
  static long[] join(long[] first, long[] second) {
    if (first == second || covers(first, second)) {
      return first;
    }
    if (covers(second, first)) {
      return second;
    }
    long[] joined = Arrays.copyOf(first, Math.max(first.length, second.length));
    for (int i = 0; i < second.length; i++) {
      joined[i] = Math.max(joined[i], second[i]);
    }
    return joined;
  }

  /** Returns whether {@code after} has an epoch beyond {@code epoch} that {@code before} lacks. */
  static boolean gainsBeyond(long epoch, long[] before, long[] after) {
    for (int i = 0; i < after.length; i++) {
      if (after[i] > epoch && (i >= before.length || after[i] > before[i])) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the first clock has seen all that the second has. */
  static boolean covers(long[] wide, long[] narrow) {
    if (narrow.length > wide.length) {
      return false;
    }
    for (int i = 0; i < narrow.length; i++) {
      if (narrow[i] > wide[i]) {
        return false;
      }
    }
    return true;
  }
}
