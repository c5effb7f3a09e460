package dev.interlock.internal.point;

import dev.interlock.internal.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a failpoint's durations: {@code 100} (milliseconds), {@code 1.5s}, {@code 1m30s}. */
public final class Durations {
  private static final int MAX_LENGTH = 1024;
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern PART = Pattern.compile("(\\d+(?:\\.\\d+)?)(ns|us|µs|ms|s|m|h)");

  private Durations() {}

  /** Returns the duration in whole nanoseconds, or throws {@link IllegalArgumentException}. */
  public static long nanos(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("a duration has at most " + MAX_LENGTH + " characters");
    }
    String parts = DIGITS.matcher(text).matches() ? text + "ms" : text;
    Matcher part = PART.matcher(parts);
    BigDecimal sum = BigDecimal.ZERO;
    int position = 0;
    do {
      if (!part.region(position, parts.length()).lookingAt()) {
        throw new IllegalArgumentException(Text.excerpt(text)
            + " is not a duration such as 100 (milliseconds), 500us, 1.5s or 1m30s");
      }
      BigDecimal unit = BigDecimal.valueOf(unit(part.group(2)).toNanos(1));
      sum = sum.add(new BigDecimal(part.group(1)).multiply(unit));
      position = part.end();
    } while (position < parts.length());
    BigInteger nanos = sum.toBigInteger();
    if (nanos.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException("a duration is at most " + Long.MAX_VALUE + "ns");
    }
    return nanos.longValue();
  }

  private static TimeUnit unit(String symbol) {
    return switch (symbol) {
      case "ns" -> TimeUnit.NANOSECONDS;
      case "ms" -> TimeUnit.MILLISECONDS;
      case "s" -> TimeUnit.SECONDS;
      case "m" -> TimeUnit.MINUTES;
      case "h" -> TimeUnit.HOURS;
      default -> TimeUnit.MICROSECONDS;
    };
  }
}
