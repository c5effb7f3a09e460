package dev.interlock.diagnosis.internal.track;

import dev.interlock.finding.Kind;
import java.time.Duration;

/**
 * How long a fault that is not proven must last before it is reported. A proven one needs only to
 * be seen in two snapshots.
 *
 * @param stall for a holder or an event loop's task in one untimed wait
 * @param longHold for a holder that keeps another thread waiting
 * @param blockedLoop for an event loop that does not get on
 * @param pause the most that the gap between two snapshots counts for, since a longer one means
 *     that the process was paused; it must exceed the usual gap
 */
public record Thresholds(Duration stall, Duration longHold, Duration blockedLoop, Duration pause) {
  /** 15 s, 5 s and 2 s, for snapshots that are less than 1 s apart. */
  public static final Thresholds DEFAULT = new Thresholds(
      Duration.ofSeconds(15), Duration.ofSeconds(5), Duration.ofSeconds(2), Duration.ofSeconds(1));

  Duration of(Kind kind) {
    return switch (kind) {
      case STALL -> stall;
      case LONG_HOLD -> longHold;
      case BLOCKED_LOOP -> blockedLoop;
      default -> Duration.ZERO;
    };
  }
}
