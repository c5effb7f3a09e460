package dev.interlock.agent.internal.track;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The {@link Allowance} of each pair of sites. */
public final class Allowances {
  private static final int CACHED = 4096;
  private static final int MAX_PAIRS = 1 << 16;

  private static final @Nullable Allowance[] CACHE = new Allowance[CACHED];
  private static final Map<Long, Allowance> BY_PAIR = new ConcurrentHashMap<>();
  private static final LookupBudget BUDGET = new LookupBudget();

  private Allowances() {}

  static void tick() {
    BUDGET.tick();
  }

  /** Returns an allowance if that takes no lock and no memory. */
  static @Nullable Allowance cached(long sitePair, int hash) {
    Allowance allowance = CACHE[hash & (CACHED - 1)];
    return allowance != null && allowance.sitePair == sitePair ? allowance : null;
  }

  /** Returns an allowance, or null if there are too many. The thread must be muted. */
  static @Nullable Allowance of(long sitePair, int hash, int tick) {
    Allowance allowance = BY_PAIR.get(sitePair);
    if (allowance == null && BY_PAIR.size() < MAX_PAIRS) {
      allowance = new Allowance(sitePair, BUDGET, tick);
      BY_PAIR.put(sitePair, allowance);
    }
    CACHE[hash & (CACHED - 1)] = allowance;
    return allowance;
  }

  static void noteSampled(long sitePair) {
    Allowance allowance = BY_PAIR.get(sitePair);
    if (allowance != null) {
      allowance.sampled = true;
    }
  }

  /** Returns at how many pairs of sites some requests were skipped. */
  public static int sampledPairs() {
    int count = 0;
    for (Allowance allowance : BY_PAIR.values()) {
      count += allowance.sampled ? 1 : 0;
    }
    return count;
  }
}
