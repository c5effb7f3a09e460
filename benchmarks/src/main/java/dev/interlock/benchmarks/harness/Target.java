package dev.interlock.benchmarks.harness;

import java.math.BigDecimal;

/** What a row has to reach. Values are in the unit of its figure, and are compared unrounded. */
public final class Target {
  private enum Kind {
    AT_MOST,
    AT_LEAST,
    TIMES_AT_MOST,
    TIMES_FASTER,
    MORE_AT_MOST
  }

  private final Kind kind;
  private final double limit;

  private Target(Kind kind, double limit) {
    this.kind = kind;
    this.limit = limit;
  }

  public static Target atMost(double limit) {
    return new Target(Kind.AT_MOST, limit);
  }

  public static Target atLeast(double limit) {
    return new Target(Kind.AT_LEAST, limit);
  }

  /** At most so many times the peer's cost. */
  public static Target timesAtMost(double times) {
    return new Target(Kind.TIMES_AT_MOST, times);
  }

  /** At least so many times the peer's speed. */
  public static Target timesFaster(double times) {
    return new Target(Kind.TIMES_FASTER, times);
  }

  /** At most so much more than the peer. The row then shows the difference, not the ratio. */
  public static Target moreAtMost(double difference) {
    return new Target(Kind.MORE_AT_MOST, difference);
  }

  boolean isDifference() {
    return kind == Kind.MORE_AT_MOST;
  }

  boolean needsPeer() {
    return kind != Kind.AT_MOST && kind != Kind.AT_LEAST;
  }

  boolean isMet(Unit unit, double own, double peer) {
    return switch (kind) {
      case AT_MOST -> own <= limit;
      case AT_LEAST -> own >= limit;
      case TIMES_AT_MOST -> unit.cost(own, peer) <= limit;
      case TIMES_FASTER -> unit.cost(peer, own) >= limit;
      case MORE_AT_MOST -> own - peer <= limit;
    };
  }

  String describe(Unit unit) {
    String number = BigDecimal.valueOf(limit).stripTrailingZeros().toPlainString();
    return switch (kind) {
      case AT_MOST -> "≤ " + number + unit.symbol();
      case AT_LEAST -> "≥ " + number + unit.symbol();
      case TIMES_AT_MOST -> "≤ " + number + "x";
      case TIMES_FASTER -> "≥ " + number + "x faster";
      case MORE_AT_MOST -> "≤ +" + number + unit.symbol();
    };
  }
}
