package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import dev.interlock.internal.Scheduler;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A run's clock and timers. Time is in nanoseconds from the start of the run. */
final class VirtualTime {
  private static final Instant START = Instant.ofEpochSecond(946_684_800);

  private final NavigableSet<Timer> timers = new TreeSet<>();
  private long now;
  private long made;
  private int oneShots;

  /**
   * Something that happens at a set time. Timers of one instant fire in the order they were set.
   */
  record Timer(
      long due,
      long order,
      boolean periodic,
      String lane,
      @Nullable Location site,
      Runnable fire) implements Comparable<Timer> {
    @Override
    public int compareTo(Timer other) {
      return due != other.due ? Long.compare(due, other.due) : Long.compare(order, other.order);
    }
  }

  /** Adds a delay to a time. The result stops short of {@link Scheduler#FOREVER}. */
  static long plus(long time, long delay) {
    long sum = time + Math.max(delay, 0);
    return sum < 0 || sum == Scheduler.FOREVER ? Scheduler.FOREVER - 1 : sum;
  }

  long now() {
    return now;
  }

  /** Returns the time after a time-out, which may be {@link Scheduler#FOREVER}. */
  long deadline(long nanos) {
    return nanos == Scheduler.FOREVER ? nanos : plus(now, nanos);
  }

  Timer set(long due, boolean periodic, String lane, @Nullable Location site, Runnable fire) {
    Timer timer = new Timer(due, made++, periodic, lane, site, fire);
    timers.add(timer);
    oneShots += periodic ? 0 : 1;
    return timer;
  }

  void cancel(Timer timer) {
    if (timers.remove(timer) && !timer.periodic) {
      oneShots--;
    }
  }

  NavigableSet<Timer> timers() {
    return timers;
  }

  boolean hasOneShots() {
    return oneShots > 0;
  }

  boolean hasTimerBy(long limit) {
    return !timers.isEmpty() && timers.first().due <= limit;
  }

  /** Moves to the earliest timer, and fires all of that instant. */
  void fireNext() {
    moveTo(timers.first().due);
    while (hasTimerBy(now)) {
      Timer timer = timers.first();
      cancel(timer);
      timer.fire.run();
    }
  }

  void moveTo(long time) {
    now = Math.max(now, time);
  }

  Clock clock() {
    return new View(ZoneOffset.UTC);
  }

  private final class View extends Clock {
    private final ZoneId zone;

    View(ZoneId zone) {
      this.zone = zone;
    }

    @Override
    public ZoneId getZone() {
      return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
      return new View(other);
    }

    @Override
    public Instant instant() {
      return START.plusNanos(now);
    }
  }
}
