package dev.interlock.agent.internal.track;

import static dev.interlock.agent.internal.track.Clocks.NOTHING;
import static dev.interlock.agent.internal.track.Clocks.join;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Vector clocks in fixed memory. A thread publishes its clock on an object (a latch, a
 * task, a thread), and another observes it there. Clocks are immutable, and a thread's own entry
 * advances only if it has recorded a dependency since it last published, so most hand-offs move one
 * pointer.
 *
 * Invariant: if a happened before b, then b's clock covers a's epoch. The converse may fail, which
 * can hide a prediction but never makes one up. Three things rely on that.
 *
 * Chains may share an entry of a clock, with epochs from one counter. Objects are known only by
 * identity hash, in a table where a newcomer pushes the old clock into a remainder that all absent
 * objects observe. And the objects of a class with much Traffic share one clock.
 */
/** The order that starts, joins and hand-offs put on threads. */
final class HappensBefore {

  private static final int CHANNELS = 4096;

  private static final AtomicReferenceArray<Channel> TABLE = new AtomicReferenceArray<>(CHANNELS);
  private static final AtomicLong EPOCHS = new AtomicLong();
  static final Chains CHAINS = new Chains();

  /** Set if a hand-off was lost for lack of stack or heap. Setting a field needs neither. */
  static volatile boolean lostOrder;

  private static volatile long lostUpTo;

  /** Whether any thread has started another while it held a lock. */
  static volatile boolean anyLockHeldAtStart;

  private HappensBefore() {}

  private static final class Channel {
    final int hash;
    final long[] clock;
    final long[] remainder;

    Channel(int hash, long[] clock, long[] remainder) {
      this.hash = hash;
      this.clock = clock;
      this.remainder = remainder;
    }
  }

  /** Returns the epoch for something that the thread records now. */
  static long stamp(TrackedThread me, long sitePair) {
    if (me.epoch == 0) {
      long epoch = EPOCHS.incrementAndGet();
      me.clockSlot = CHAINS.extend(me.clock, epoch, sitePair);
      me.epoch = epoch;
    }
    return me.epoch;
  }

  /** Returns the latest epoch of any thread. */
  static long now() {
    return EPOCHS.get();
  }

  /** Returns the epoch up to which all must be taken to have happened before, as order was lost. */
  static long floor() {
    if (lostOrder) {
      lostUpTo = now();
      lostOrder = false;
    }
    return lostUpTo;
  }

  /** Publishes on an object where several threads do, such as a latch. */
  static void publish(TrackedThread me, Object on) {
    publishIn(me, Traffic.of(on), on);
  }

  /** As {@link #publish}, for an object that is part of this traffic. */
  static void publishIn(TrackedThread me, Traffic traffic, Object on) {
    long[] clock = send(me, on);
    if (!traffic.share(me, clock)) {
      store(clock, traffic, hash(on, null), true);
    }
  }

  /** Publishes the thread's clock on one flag of an object. */
  static void publishFlag(long[] clock, TrackedThread me, Object on, int flag) {
    Traffic traffic = Traffic.of(on);
    if (!traffic.share(me, clock)) {
      store(clock, traffic, hash(on, null) + flag, true);
    }
  }

  /** Publishes on an object that is handed over once, such as a task, perhaps through a queue. */
  static void handOver(TrackedThread me, Object on, @Nullable Object queue) {
    Traffic traffic = Traffic.of(on);
    long[] clock = send(me, on);
    if (!traffic.share(me, clock)) {
      store(clock, traffic, hash(on, queue), false);
    }
  }

  /** Orders the rest of the thread after whatever was published on an object. */
  static void observe(TrackedThread me, Object on) {
    observeIn(me, Traffic.of(on), on, null);
  }

  /** As {@link #observe}, for an object of this traffic, perhaps in a queue. */
  static void observeIn(TrackedThread me, Traffic traffic, Object on, @Nullable Object queue) {
    load(me, traffic, on, queue, 0, true);
  }

  /** As {@link #observe}, for one flag of an object. */
  static void observeFlag(TrackedThread me, Object on, int flag) {
    load(me, Traffic.of(on), on, null, flag, true);
  }

  /** As {@link #observe}, for an object on which most likely nothing was published. */
  static void observeIfPresent(TrackedThread me, Object on) {
    load(me, Traffic.of(on), on, null, 0, false);
  }

  private static void load(
      TrackedThread me,
      Traffic traffic,
      Object on,
      @Nullable Object queue,
      int flag,
      boolean orRemainder) {
    if (traffic.busy) {
      follow(me, traffic.all.get());
      return;
    }
    follow(me, traffic.shared.get());
    int hash = hash(on, queue) + flag;
    Channel channel = TABLE.get(hash & (CHANNELS - 1));
    if (channel != null && (channel.hash == hash || orRemainder)) {
      follow(me, channel.hash == hash ? channel.clock : channel.remainder);
    }
  }

  private static int hash(Object on, @Nullable Object queue) {
    int hash = System.identityHashCode(on);
    // A task carries its order to wherever it is run, through whichever queue.
    boolean anywhere = queue == null || on instanceof Runnable;
    return anywhere ? hash : hash + 31 * System.identityHashCode(queue);
  }

  /** Orders the rest of the thread after a clock. */
  static void follow(TrackedThread me, long[] earlier) {
    long[] before = me.clock;
    long[] joined = join(earlier, before);
    if (joined != before) {
      me.clock = joined;
      if (me.depth > 0) {
        Escorts.followed(me, before);
      }
    }
  }

  /** As {@link #advance}, for a hand-off that the locks which are held may escort. */
  static long[] send(TrackedThread me, Object on) {
    if (me.depth > 0) {
      Escorts.handingOff(me, on);
    }
    return advance(me);
  }

  private static void store(long[] clock, Traffic traffic, int hash, boolean mayHavePredecessor) {
    traffic.all.add(clock);
    int index = hash & (CHANNELS - 1);
    while (true) {
      Channel old = TABLE.get(index);
      Channel next;
      if (old == null) {
        next = new Channel(hash, clock, NOTHING);
      } else if (old.hash == hash) {
        long[] joined = join(old.clock, clock);
        if (joined == old.clock) {
          return;
        }
        next = new Channel(hash, joined, old.remainder);
      } else {
        long[] start = mayHavePredecessor ? join(clock, old.remainder) : clock;
        next = new Channel(hash, start, join(old.clock, old.remainder));
      }
      if (TABLE.compareAndSet(index, old, next)) {
        return;
      }
    }
  }

  /** Ends the thread's epoch, and returns its clock. */
  static long[] advance(TrackedThread me) {
    if (me.epoch != 0) {
      long[] next = Arrays.copyOf(me.clock, Math.max(me.clock.length, me.clockSlot + 1));
      next[me.clockSlot] = Math.max(next[me.clockSlot], me.epoch);
      me.clock = next;
      me.epoch = 0;
      me.skipNoRepeats();
    }
    return me.clock;
  }
}
