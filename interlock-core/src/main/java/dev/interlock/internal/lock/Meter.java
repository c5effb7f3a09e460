package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import dev.interlock.internal.Cap;
import dev.interlock.internal.bridge.AgentLink;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Measures one lock class, spending on clocks and stack walks only what its traffic can hide.
 *
 * Time. `balance` is the recent hold time in microseconds, less one for each hold. While it is positive, holds are long
 * enough to be timed one by one. Otherwise busy threads get leases, and only the coarse clock watches: a hold that a
 * tick falls into is charged the whole tick, which is right on average, and no long hold can escape.
 *
 * Sites. A sampled site stands for the next `window` acquisitions or so; the window grows slowly while samples come
 * faster than a hundred a second, or than the WalkBudget allows. Hold time is sampled apart from that, once for each 100 microseconds held, so that a rare slow site gets its own time; the budget stretches that too. Waits, and holds beyond the first bucket, always find their own site.
 *
 * The plain fields steer sampling and are updated racily. A lost update moves a sample, and never loses a count.
 */
final class Meter {
  private static final int MAX_SERIES = 32_768;
  private static final int MAX_BALANCE = 32_768;
  private static final int MIN_BALANCE = -4096;
  private static final long NANOS_PER_CREDIT = 1000;
  private static final int EXACT_SAMPLES = 256;
  private static final float GROWTH = 1 + 1f / 64;
  private static final float HURRIED_GROWTH = 1.5f;
  private static final int LEASE_WINDOW = 128;
  private static final int MAX_WINDOW = 131_072;

  private static final int OFFER_LEASE_EVERY = 256;
  private static final long SAMPLE_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long STALE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final String OTHER_SITE = "(other)";
  private static final Cap SERIES_CAP = new Cap(
      MAX_SERIES,
      "pairs of a lock and a site. Further sites are measured together as \"(other)\".");

  /** By {@link Sites#label}. */
  final Map<String, Series> series = new ConcurrentHashMap<>();

  private int balance = MAX_BALANCE;
  private long timedUntil = System.nanoTime();

  private int samples;
  private float window = 1;
  private int untilSample;
  private long sampledAt = timedUntil;
  private @Nullable Location lastSite;
  private @Nullable Series countedAt;

  private long unsampledNanos;
  private @Nullable Series timedAt;

  @Nullable
  Location lastSite() {
    return lastSite;
  }

  /**
   * Returns the site of an acquisition that is about to begin, if it is to be sampled, and renews
   * the thread's lease.
   *
   * @param exact whether the site is needed in any case
   */
  @Nullable
  Location sample(Holder me, LockClass type, boolean exact) {
    Lease lease = me.lease(type.id);
    boolean leased = lease.typeId == type.id && lease.isGranted();
    boolean due = leased
        ? lease.isSpent() || CoarseClock.now() == CoarseClock.STOPPED
        : --untilSample <= 0 || (++me.unleased % OFFER_LEASE_EVERY == 0 && deservesLease(me));
    if (!due && !exact) {
      return null;
    }
    Location site = Sites.current();
    Series sampled = seriesAt(site);
    lastSite = site;
    countedAt = sampled;
    if (due) {
      if (leased) {
        lease.end();
      }
      int length = nextWindow();
      untilSample = length;
      Lease next =
          deservesLease(me) && me.unleased >= OFFER_LEASE_EVERY ? me.claimLease(type.id) : null;
      if (next != null) {
        next.grant(sampled, length);
        CoarseClock.keepRunning();
      }
    }
    return site;
  }

  private boolean deservesLease(Holder me) {
    return balance <= 0
        && window >= LEASE_WINDOW
        && !me.guest
        && me.scheduler == null
        && !Strictness.isPossible()
        && !AgentLink.isLinked();
  }

  /**
   * Returns a random length, so that a loop over several sites cannot fall into step with the
   * samples.
   */
  private int nextWindow() {
    long now = System.nanoTime();
    long gap = now - sampledAt;
    sampledAt = now;
    if (samples < EXACT_SAMPLES) {
      samples++;
    } else {
      int stretch = WalkBudget.spend(now);
      if (gap < SAMPLE_GAP_NANOS * stretch) {
        window = Math.min(window * (stretch == 1 ? GROWTH : HURRIED_GROWTH), MAX_WINDOW);
      } else {
        window = gap > STALE_NANOS * stretch ? 1 : Math.max(window / 2, 1);
      }
    }
    return 1 + ThreadLocalRandom.current().nextInt(2 * (int) window - 1);
  }

  void recordWait(Location site, long nanos) {
    seriesAt(site).waits.add(nanos);
  }

  /** Records a hold that was timed precisely. Call it from the method that held the lock. */
  void recordTimedHold(long start, long end, @Nullable Location site, boolean waitCounted) {
    long nanos = Math.max(end - start, 0);
    Series counted = countedAt;
    Series timed = timedAt;
    unsampledNanos += nanos;
    long stride = Histogram.SHORT_NANOS * WalkBudget.stretch();
    if (nanos >= Histogram.SHORT_NANOS
        || unsampledNanos >= stride
        || counted == null
        || timed == null) {
      unsampledNanos %= stride;
      timed = seriesAt(site != null ? site : Sites.current());
      if (nanos >= Histogram.SHORT_NANOS || site != null || counted == null) {
        counted = timed;
      }
      if (nanos < Histogram.SHORT_NANOS) {
        timedAt = timed;
        WalkBudget.spend(end);
      }
    } else if (site != null) {
      timed = seriesAt(site);
      counted = timed;
    }
    counted.holds.count(nanos);
    timed.holds.addToSum(nanos);
    if (!waitCounted) {
      counted.waits.addShort(1);
    }
    if (rebalance(nanos / NANOS_PER_CREDIT - 1)) {
      timedUntil = end;
    }
    if (end - sampledAt > STALE_NANOS * WalkBudget.stretch()) {
      untilSample = 0;
    }
  }

  /**
   * Records a hold that began at a tick of the coarse clock. Call it from the method that held the
   * lock.
   */
  void recordLeasedHold(Lease lease, long firstTick, long tick, long end) {
    if (tick == firstTick) {
      lease.used++;
      return;
    }
    long start = CoarseClock.pastPause(firstTick);
    // After one tick, only the time since is certain: a clock that ran late must not invent a long
    // hold.
    boolean running = tick != CoarseClock.STOPPED;
    long length = end - (running && start == CoarseClock.previous() ? tick : start);
    long charge = Math.max((running ? tick : end) - start, 0);
    if (length < SAMPLE_GAP_NANOS && timedUntil - start > 0) {
      charge =
          Math.max(charge - (timedUntil - start), 0); // That part of the tick was timed precisely.
    }
    Series here = seriesAt(Sites.current());
    here.holds.count(length);
    here.holds.addToSum(charge);
    here.waits.addShort(1);
    lease.settle();
    if (rebalance(charge / NANOS_PER_CREDIT)) {
      lease.end();
    }
  }

  /** Changes the balance, and returns whether holds are to be timed. */
  boolean rebalance(long credits) {
    int next = (int) Math.max(MIN_BALANCE, Math.min(balance + credits, MAX_BALANCE));
    balance = next;
    return next > 0;
  }

  private Series seriesAt(Location site) {
    Series known = series.computeIfAbsent(
        Sites.label(site), unused -> SERIES_CAP.admit() ? new Series() : null);
    return known != null ? known : series.computeIfAbsent(OTHER_SITE, unused -> new Series());
  }
}
