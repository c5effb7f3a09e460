package dev.interlock.internal;

import java.util.concurrent.atomic.AtomicInteger;

/** A limit on a table that only grows, with one warning when it is passed. */
public final class Cap {
  private final int limit;
  private final String what;
  private final AtomicInteger asked = new AtomicInteger();

  public Cap(int limit, String what) {
    this.limit = limit;
    this.what = what;
  }

  /** Returns whether an entry has been refused, as all later ones will be. */
  public boolean isPassed() {
    return asked.get() > limit;
  }

  /** Returns whether one more entry fits. */
  public boolean admit() {
    if (isPassed()) {
      return false;
    }
    int before = asked.getAndIncrement();
    if (before == limit) {
      Log.warn("There are more than " + limit + " " + what);
    }
    return before < limit;
  }
}
