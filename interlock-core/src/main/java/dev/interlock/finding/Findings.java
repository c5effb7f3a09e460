package dev.interlock.finding;

import dev.interlock.internal.finding.FindingStore;
import java.util.List;

/** The findings of this process so far. */
public final class Findings {
  private Findings() {}

  /** Returns the distinct findings, oldest first. Only the latest 256 are kept. */
  public static List<Finding> recent() {
    return FindingStore.recent();
  }

  /** Returns how often a fault of this kind was found, repeats included. */
  public static long count(Kind kind) {
    return FindingStore.count(kind);
  }
}
