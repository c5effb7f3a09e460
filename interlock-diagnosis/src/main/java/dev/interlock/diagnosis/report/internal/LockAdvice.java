package dev.interlock.diagnosis.report.internal;

import dev.interlock.diagnosis.report.LockRow;
import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Says which read-write locks would be better as a mutex. One pays for itself only if readers can
 * overlap, so the advice needs enough acquisitions to judge, no more reads than writes, and reads
 * that are not where the time goes.
 */
public final class LockAdvice {
  private static final long MIN_ACQUISITIONS = 1000;
  private static final double MAX_READ_SHARE_OF_HOLD_TIME = 0.75;

  private static final class Use {
    long reads;
    long writes;
    double readSeconds;
    double writeSeconds;

    boolean suitsMutex() {
      return reads + writes >= MIN_ACQUISITIONS
          && reads <= writes
          && readSeconds <= MAX_READ_SHARE_OF_HOLD_TIME * (readSeconds + writeSeconds);
    }
  }

  private LockAdvice() {}

  /** Returns a sentence for each such lock. */
  public static List<String> of(List<LockRow> rows) {
    Map<String, Use> uses = new TreeMap<>();
    for (LockRow row : rows) {
      Use use = uses.computeIfAbsent(row.lock(), unused -> new Use());
      if (row.mode().equals("read")) {
        use.reads += row.count();
        use.readSeconds += row.holdSeconds();
      } else if (row.mode().equals("write")) {
        use.writes += row.count();
        use.writeSeconds += row.holdSeconds();
      }
    }
    List<String> advice = new ArrayList<>();
    uses.forEach((lock, use) -> {
      if (use.suitsMutex()) {
        advice.add(("RwLock %s had %s and %s. Readers seldom overlap at that ratio: make it a"
                + " Mutex, which is cheaper.")
            .formatted(
                Text.quoted(lock),
                Words.count(use.reads, "read"),
                Words.count(use.writes, "write")));
      }
    });
    return advice;
  }
}
