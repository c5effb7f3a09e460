package dev.interlock.diagnosis.internal.jdk;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stacks of platform threads. The JVM stands still meanwhile, for a time that follows the
 * number of frames, so each pause may read only so many. A stack's depth is not known beforehand:
 * one that fills its share is read again, with fewer others.
 */
public final class ShortPauses {
  static final int FRAMES_PER_PAUSE = 2048;
  private static final int MAX_DEPTH = 1024;
  private static final int USUAL_DEPTH = 128;

  /** Reads threads in one pause, and gives null for each that has ended. */
  interface Pause {
    @Nullable
    ThreadInfo[] read(long[] ids, int depth);
  }

  private ShortPauses() {}

  /**
   * Passes on each thread that is alive, with its id, for as long as {@code visitor} returns true.
   *
   * @param monitors whether to list the monitors that each holds
   * @return whether the visitor accepted them all
   */
  public static boolean visit(long[] ids, boolean monitors, BiPredicate<Long, ThreadInfo> visitor) {
    Pause pause = (batch, depth) ->
        ManagementFactory.getThreadMXBean().getThreadInfo(batch, monitors, false, depth);
    return visit(ids, pause, visitor);
  }

  static boolean visit(long[] ids, Pause pause, BiPredicate<Long, ThreadInfo> visitor) {
    return visit(ids, USUAL_DEPTH, pause, visitor);
  }

  private static boolean visit(
      long[] ids, int depth, Pause pause, BiPredicate<Long, ThreadInfo> visitor) {
    List<Long> deeper = new ArrayList<>();
    int perPause = FRAMES_PER_PAUSE / depth;
    for (int from = 0; from < ids.length; from += perPause) {
      long[] batch = Arrays.copyOfRange(ids, from, Math.min(ids.length, from + perPause));
      @Nullable ThreadInfo[] infos = pause.read(batch, depth);
      for (int i = 0; i < batch.length; i++) {
        ThreadInfo info = infos[i];
        if (info != null && depth < MAX_DEPTH && info.getStackTrace().length == depth) {
          deeper.add(batch[i]);
        } else if (info != null && !visitor.test(batch[i], info)) {
          return false;
        }
      }
    }
    return deeper.isEmpty()
        || visit(deeper.stream().mapToLong(Long::longValue).toArray(), MAX_DEPTH, pause, visitor);
  }
}
