package dev.interlock.benchmarks.soak;

import java.util.BitSet;

/**
 * Accounts for every timestamp that was answered. Within one life they are consecutive, so a gap is
 * a loss, unless its answer was on the way at the kill. A life must start above all earlier ones.
 */
final class Timestamps {
  private final BitSet seen = new BitSet();
  private long floor;
  private long count;
  private long repeated;
  private long lost;
  private long inFlight;
  private long refused;

  synchronized void add(long timestamp) {
    count++;
    if (timestamp <= floor || seen.get(Math.toIntExact(timestamp - floor))) {
      repeated++;
    } else {
      seen.set(Math.toIntExact(timestamp - floor));
    }
  }

  synchronized void addRefusal() {
    refused++;
  }

  /** Settles a life, at whose end up to {@code connections} answers were on the way. */
  synchronized void endLife(int connections) {
    long gaps = seen.isEmpty() ? 0 : seen.length() - seen.nextSetBit(0) - seen.cardinality();
    inFlight += Math.min(gaps, connections);
    lost += Math.max(0, gaps - connections);
    floor = highest();
    seen.clear();
  }

  synchronized long highest() {
    return floor + Math.max(0, seen.length() - 1);
  }

  synchronized long count() {
    return count;
  }

  synchronized long repeated() {
    return repeated;
  }

  synchronized long lost() {
    return lost;
  }

  synchronized long inFlight() {
    return inFlight;
  }

  synchronized long refused() {
    return refused;
  }
}
