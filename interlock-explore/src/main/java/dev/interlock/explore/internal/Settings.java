package dev.interlock.explore.internal;

import dev.interlock.explore.internal.run.Rules;
import dev.interlock.explore.internal.run.Shard;
import dev.interlock.internal.point.Action;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** An explorer's options, with their defaults. An explorer changes only a fresh copy. */
public final class Settings {
  public long budgetNanos = TimeUnit.SECONDS.toNanos(5);
  public long maxSchedules = Long.MAX_VALUE;
  public long seed;
  public Shard shard = Shard.WHOLE;
  public int maxSteps = 100_000;
  public long stepNanos = TimeUnit.SECONDS.toNanos(10);
  public long lagNanos = TimeUnit.MILLISECONDS.toNanos(10);
  public int maxFaults;
  public boolean outsideThreads;
  public final Map<String, Action> failpoints = new HashMap<>();

  /** Returns settings that are equal to these. */
  public Settings copy() {
    Settings copy = new Settings();
    copy.budgetNanos = budgetNanos;
    copy.maxSchedules = maxSchedules;
    copy.seed = seed;
    copy.shard = shard;
    copy.maxSteps = maxSteps;
    copy.stepNanos = stepNanos;
    copy.lagNanos = lagNanos;
    copy.maxFaults = maxFaults;
    copy.outsideThreads = outsideThreads;
    copy.failpoints.putAll(failpoints);
    return copy;
  }

  Rules rules() {
    return new Rules(maxSteps, stepNanos, lagNanos, maxFaults, failpoints, outsideThreads);
  }
}
