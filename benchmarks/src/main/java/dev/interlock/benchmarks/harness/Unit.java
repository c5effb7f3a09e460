package dev.interlock.benchmarks.harness;

import java.util.Locale;

/** What a value counts. Less is better, except in a rate. */
public enum Unit {
  NANOSECONDS(" ns"),
  MICROSECONDS(" µs"),
  MILLISECONDS(" ms"),
  SECONDS(" s"),
  BYTES(" B"),
  MEGABYTES(" MB"),
  PERCENT(" %"),
  PER_SECOND("/s"),
  COUNT("");

  private final String symbol;

  Unit(String symbol) {
    this.symbol = symbol;
  }

  /** Writes a measured value, to about three digits. */
  public String format(double value) {
    double size = Math.abs(value);
    int decimals = size >= 100 || this == BYTES || this == COUNT ? 0 : size >= 10 ? 1 : 2;
    return String.format(Locale.ROOT, "%,." + decimals + "f", value) + symbol;
  }

  String symbol() {
    return symbol;
  }

  boolean isSpeed() {
    return this == PER_SECOND || name().endsWith("SECONDS");
  }

  /** Returns how many times the peer's cost ours is. */
  double cost(double own, double peer) {
    return this == PER_SECOND ? peer / own : own / peer;
  }
}
