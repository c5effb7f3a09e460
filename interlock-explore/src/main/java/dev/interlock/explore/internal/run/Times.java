package dev.interlock.explore.internal.run;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Converts durations, however long. */
public final class Times {
  private Times() {}

  /** Returns the nanoseconds of a duration that must not be negative, at most the largest long. */
  public static long nanos(Duration duration, String what) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException(what + " must not be negative, but is " + text(duration));
    }
    return TimeUnit.NANOSECONDS.convert(duration);
  }

  /** Returns a form such as {@code 1h30m} or {@code 0.002s}. */
  public static String text(Duration duration) {
    return duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }
}
