package dev.interlock.internal.finding;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.internal.bridge.AgentLink;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Where a process reports its own faults. Each is counted; the first of its sort is stored, then
 * logged.
 */
public final class FindingStore {
  private static final int MAX_KEPT = 256;
  private static final int MAX_KEYS = 8192;

  private static final Map<Kind, LongAdder> COUNTS = new ConcurrentHashMap<>();
  private static final List<Consumer<Finding>> OBSERVERS = new CopyOnWriteArrayList<>();

  // Both are guarded by SEEN, under which nothing blocks.
  private static final Set<List<Object>> SEEN = new LinkedHashSet<>();
  private static final Deque<Finding> KEPT = new ArrayDeque<>();

  private FindingStore() {}

  /** Reports a finding, which repeats any earlier one of the same kind and locations. */
  public static void report(Finding finding) {
    report(finding.kind(), finding.locations(), () -> finding);
  }

  /**
   * Reports a fault whose finding is costly to build, and builds it only if somebody will see it.
   *
   * @param key tells a repeat from a new fault; made of text, numbers and Interlock's own values
   */
  public static void report(Kind kind, Object key, Supplier<Finding> details) {
    report(kind, key, details, false);
  }

  /** Reports a finding that is stored once for its key, but logged every time. */
  public static void reportLoudly(Object key, Finding finding) {
    report(finding.kind(), key, () -> finding, true);
  }

  private static void report(Kind kind, Object key, Supplier<Finding> details, boolean logRepeats) {
    counter(kind).increment();
    boolean first = isFirst(List.of(kind, key));
    boolean logged = first || logRepeats;
    if (!logged && OBSERVERS.isEmpty()) {
      return;
    }
    Finding finding = details.get();
    if (first) {
      keep(finding);
      AgentLink.found(finding);
    }
    if (logged) {
      Log.write(kind.isHang() ? Level.ERROR : Level.WARNING, FindingText.of(finding));
    }
    for (Consumer<Finding> observer : OBSERVERS) {
      try {
        observer.accept(finding);
      } catch (RuntimeException | AssertionError | LinkageError broken) {
        Log.warn("An observer of findings threw " + broken.getClass().getName());
      }
    }
  }

  /**
   * Passes every report, repeats included, to {@code observer} on the reporting thread. It must not
   * block, so it cannot be a user's code.
   */
  public static Registration observe(Consumer<Finding> observer) {
    OBSERVERS.add(observer);
    return () -> OBSERVERS.remove(observer);
  }

  /** Returns the distinct findings that are kept, oldest first. */
  public static List<Finding> recent() {
    synchronized (SEEN) {
      return List.copyOf(KEPT);
    }
  }

  /** Returns the number of reports of a kind, repeats included. */
  public static long count(Kind kind) {
    return counter(kind).sum();
  }

  private static LongAdder counter(Kind kind) {
    return COUNTS.computeIfAbsent(kind, unused -> new LongAdder());
  }

  private static boolean isFirst(List<Object> key) {
    synchronized (SEEN) {
      boolean first = SEEN.add(key);
      if (SEEN.size() > MAX_KEYS) {
        SEEN.remove(SEEN.iterator().next());
      }
      return first;
    }
  }

  private static void keep(Finding finding) {
    synchronized (SEEN) {
      KEPT.add(finding);
      if (KEPT.size() > MAX_KEPT) {
        KEPT.remove();
      }
    }
  }
}
