package dev.interlock.diagnosis.internal;

/** Keeps a costly step to a share of the time, by resting for a multiple of what it took. */
public final class Ration {
  /** A step that was caught in a pause of the process must not put off the next for hours. */
  private static final long MAX_REST_NANOS = 120_000_000_000L;

  private final int restFactor;
  private volatile long dueAt = System.nanoTime();

  public Ration(int restFactor) {
    this.restFactor = restFactor;
  }

  /** Returns whether the rest after the last run is over. */
  public boolean isDue() {
    return System.nanoTime() - dueAt >= 0;
  }

  /** Runs the step. */
  public void spend(Runnable step) {
    long start = System.nanoTime();
    try {
      step.run();
    } finally {
      spentSince(start);
    }
  }

  /** Notes a step that began at this {@link System#nanoTime}, and has just ended. */
  public void spentSince(long start) {
    long end = System.nanoTime();
    dueAt = end + Math.min((end - start) * restFactor, MAX_REST_NANOS);
  }
}
