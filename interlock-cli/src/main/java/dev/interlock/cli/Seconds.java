package dev.interlock.cli;

import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that is a positive number of seconds, such as {@code 0.5}. */
public final class Seconds implements ITypeConverter<Duration> {
  private static final double MAX = 3600;

  @Override
  public Duration convert(String text) {
    double value = text.matches("\\d+\\.?\\d*|\\.\\d+") ? Double.parseDouble(text) : 0;
    if (value <= 0 || value > MAX) {
      throw new TypeConversionException(
          "expected more than 0 and at most 3600 seconds, not '" + text + "'");
    }
    return Duration.ofMillis((long) Math.ceil(value * 1000));
  }
}
