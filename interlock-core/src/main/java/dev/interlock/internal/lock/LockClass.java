package dev.interlock.internal.lock;

import dev.interlock.internal.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The locks of one name, taken in one mode: the unit of measurement, and a node of the order graph.
 */
final class LockClass {
  private static final List<LockClass> ALL = new CopyOnWriteArrayList<>();

  /** Small and dense, so that a thread can note what it holds without storing a reference. */
  final int id;

  final LockName name;
  final Mode mode;
  final Meter meter = new Meter();

  /** The accepted edges to classes that were taken while this one was held. */
  final Map<LockClass, OrderGraph.Edge> edges = new ConcurrentHashMap<>();

  /** For each class whose edge from this one was refused, the cycle that it would close. */
  final Map<LockClass, List<OrderGraph.Edge>> refused = new ConcurrentHashMap<>();

  /**
   * A bit for each class under which this one needs no further check. A stale read costs only time.
   */
  private long[] safeUnder = {};

  private LockClass(int id, LockName name, Mode mode) {
    this.id = id;
    this.name = name;
    this.mode = mode;
  }

  static synchronized LockClass create(LockName name, Mode mode) {
    LockClass type = new LockClass(ALL.size(), name, mode);
    ALL.add(type);
    return type;
  }

  static LockClass withId(int id) {
    return ALL.get(id);
  }

  static Iterable<LockClass> all() {
    return ALL;
  }

  boolean isShared() {
    return mode == Mode.READ;
  }

  boolean isSafeUnder(int heldId) {
    long[] bits = safeUnder;
    int index = heldId >>> 6;
    return index < bits.length && (bits[index] & (1L << heldId)) != 0;
  }

  synchronized void markSafeUnder(int heldId) {
    int index = heldId >>> 6;
    if (index >= safeUnder.length) {
      safeUnder = Arrays.copyOf(safeUnder, index + 1);
    }
    safeUnder[index] |= 1L << heldId;
  }

  /** Returns the quoted name. */
  @Override
  public String toString() {
    return Text.quoted(name.text);
  }
}
