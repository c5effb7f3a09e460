package dev.interlock.diagnosis.report.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Words numbers for a person, alike in every locale. */
public final class Words {
  private static final String[] UNITS = {"s", "ms", "µs", "ns"};

  private Words() {}

  /** Returns the number with its thousands marked. */
  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Returns the number and a noun that agrees with it. */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Returns an upper bound on a time, as a histogram gives it. */
  public static String bound(double seconds) {
    return seconds <= 0 ? "0" : "≤ " + seconds(seconds);
  }

  /** Returns a time to three digits, in the unit that suits it. */
  public static String seconds(double seconds) {
    if (seconds <= 0 || !Double.isFinite(seconds)) {
      return "0";
    }
    BigDecimal value = BigDecimal.valueOf(seconds).round(new MathContext(3));
    int unit = 0;
    while (value.compareTo(BigDecimal.ONE) < 0 && unit < UNITS.length - 1) {
      value = value.movePointRight(3);
      unit++;
    }
    return value.stripTrailingZeros().toPlainString() + " " + UNITS[unit];
  }
}
