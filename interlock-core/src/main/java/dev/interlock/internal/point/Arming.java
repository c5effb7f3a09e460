package dev.interlock.internal.point;

import dev.interlock.finding.Location;
import dev.interlock.internal.Registration;
import dev.interlock.internal.Text;
import dev.interlock.point.Notify;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a gate and a failpoint's configuration have in common: an owner, a count that can be
 * awaited, the tasks that wait there, and an explanation if none came. Its monitor is a leaf, under
 * which no future is completed.
 */
abstract class Arming {
  final @Nullable Scope owner;

  private final Registry<?> registry;
  private final Site site;
  private final Notify counted = new Notify();
  private final Set<Waiting> waiting = new LinkedHashSet<>();

  private volatile long count;
  private volatile boolean disarmed;
  private volatile long armedIn;
  private volatile @Nullable String stranger;

  Arming(Registry<?> registry, Site site, @Nullable Scope owner) {
    this.registry = registry;
    this.site = site;
    this.owner = owner;
  }

  /** Takes effect. The site must list this arming already. */
  final void start() {
    armedIn = Site.newEpoch();
    if (owner != null) {
      owner.adopt(this);
    }
  }

  /** Stops for good and lets everything go. Returns false if that had happened already. */
  final boolean disarm() {
    synchronized (this) {
      if (disarmed) {
        return false;
      }
      disarmed = true;
    }
    detach();
    counted.notifyWaiters();
    return true;
  }

  /** Leaves the site and lets everything go. */
  abstract void detach();

  /**
   * Disarms at the end of the owner's test, and returns what should fail that test, if anything.
   */
  abstract @Nullable String finish();

  final boolean isDisarmed() {
    return disarmed;
  }

  /** Returns whether a task of {@code scope}, which is on this thread, is the owner's. */
  final boolean isFor(@Nullable Scope scope) {
    if (owner != null && scope == null) {
      stranger = Thread.currentThread().getName();
    }
    return owner == null || owner == scope;
  }

  final long count() {
    return count;
  }

  /** Counts one. The caller calls {@link #announceCount} once it has left the monitor. */
  final synchronized void increment() {
    count = count + 1;
  }

  final void announceCount() {
    counted.notifyWaiters();
  }

  final void awaitCount(long wanted, Duration timeout, String unit) throws InterruptedException {
    if (wanted < 1) {
      throw new IllegalArgumentException("Each " + unit + " is counted from 1, not " + wanted);
    }
    long nanos = Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    long start = System.nanoTime();
    for (boolean woken = true; woken && count < wanted && !disarmed; ) {
      CompletableFuture<?> change = counted.notified();
      try {
        long left = nanos - (System.nanoTime() - start);
        woken = count >= wanted
            || disarmed
            || Waits.await(change, left, () -> unit + " " + wanted + " at " + this);
      } finally {
        change.complete(null);
      }
    }
    long seen = count;
    if (seen < wanted) {
      throw new AssertionError("Expected " + unit + " " + wanted + " at " + this
          + (disarmed ? " before it was disarmed" : " within " + timeout.toMillis() + " ms")
          + ", but there " + (seen == 1 ? "was 1." : "were " + seen + ".")
          + (seen == 0 ? " " + whyUnreached() : "")
          + Parked.everywhere(owner).indented());
    }
  }

  final boolean hasKnownName() {
    return registry.isKnown(site.name);
  }

  final String whyUnreached() {
    String thread = stranger;
    if (thread != null) {
      return "The site was reached on thread " + Text.quoted(thread)
          + ", which this test did not start: remove ownThreads = true.";
    }
    String reached = registry.reachedSince(armedIn, site.name);
    if (!hasKnownName()) {
      return registry.unknown(site.name) + " " + reached;
    }
    return site.wasReachedSince(armedIn) ? whyPassedOver() : reached;
  }

  /** Says why passes of the site itself did not count. */
  abstract String whyPassedOver();

  /** Lists the calling task as waiting here until the result is closed. */
  final Registration waitHere(@Nullable Location location) {
    Waiting task = new Waiting(Thread.currentThread().getName(), location);
    synchronized (this) {
      waiting.add(task);
    }
    return () -> {
      synchronized (this) {
        waiting.remove(task);
      }
    };
  }

  /** Returns a line for each group of like tasks that wait here. */
  final List<String> describeWaiting() {
    Map<String, Integer> groups = new LinkedHashMap<>();
    synchronized (this) {
      waiting.forEach(task -> groups.merge(task.toString(), 1, Integer::sum));
    }
    List<String> lines = new ArrayList<>();
    groups.forEach((origin, tasks) ->
        lines.add((tasks == 1 ? "1 task" : tasks + " tasks") + " at " + this + ", " + origin));
    return lines;
  }

  /** One waiting task; two from the same place are still two. */
  private static final class Waiting {
    private final String thread;
    private final @Nullable Location location;

    Waiting(String thread, @Nullable Location location) {
      this.thread = thread;
      this.location = location;
    }

    @Override
    public String toString() {
      return "from thread " + Text.quoted(thread) + (location == null ? "" : " at " + location);
    }
  }
}
