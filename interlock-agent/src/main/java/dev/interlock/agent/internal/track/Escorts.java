package dev.interlock.agent.internal.track;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;

/*
 * Overview. A thread that hands something off marks the locks that it holds. If, still holding them,
 * it then comes to be ordered after requests that others have made since, as by Future.get, a join or
 * a latch, those requests were made under an Escort of these locks.
 *
 * The search may meet such a request before its escort is known. So each marked hold that lasts is an
 * open escort, and a cycle that it would rule out is undecided until the hold ends.
 */
/** The escorts that are known at one moment. */
public final class Escorts {
  private static final int SLOTS = 1024;
  private static final AtomicReferenceArray<Escort> LATEST = new AtomicReferenceArray<>(SLOTS);
  private static final AtomicInteger COUNT = new AtomicInteger();

  /** Those that had to leave {@link #LATEST}, one for each lock. */
  private static final AtomicReferenceArray<Escort> EARLIER = new AtomicReferenceArray<>(SLOTS);

  private final List<Escort> known = new ArrayList<>();

  /** What the escorts say of some requests. */
  public enum Verdict {
    CAN_OVERLAP,
    UNDECIDED,
    KEPT_APART
  }

  /** Collects the escorts. The open ones come first, so that none is missed while it closes. */
  public Escorts() {
    for (TrackedThread thread : Threads.live()) {
      Escort open = thread.holdsNothing() ? null : Escort.by(thread, Long.MAX_VALUE, null);
      if (open != null) {
        known.add(open);
      }
    }
    for (AtomicReferenceArray<Escort> table : List.of(LATEST, EARLIER)) {
      for (int i = 0; i < SLOTS; i++) {
        Escort closed = table.get(i);
        if (closed != null) {
          known.add(closed);
        }
      }
    }
  }

  /** Judges requests that were made before this object was. */
  public Verdict judge(List<Occurrence> requests) {
    if (keepApart(requests, false)) {
      return Verdict.KEPT_APART;
    }
    return keepApart(requests, true) ? Verdict.UNDECIDED : Verdict.CAN_OVERLAP;
  }

  private boolean keepApart(List<Occurrence> requests, boolean withOpen) {
    List<List<Escort>> around = requests.stream()
        .map(request -> known.stream()
            .filter(escort -> (withOpen || !escort.isOpen()) && escort.encloses(request))
            .toList())
        .toList();
    for (int i = 0; i < requests.size(); i++) {
      for (Escort escort : around.get(i)) {
        for (int j = 0; j < requests.size(); j++) {
          if (j != i
              && (escort.excludes(requests.get(j))
                  || around.get(j).stream().anyMatch(escort::excludes))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Notes a hand-off. A permit is no gate, and nor is a lock that is itself being notified. */
  static void handingOff(TrackedThread me, Object on) {
    boolean first = !isEscorting(me);
    for (int i = 0; i < me.depth; i++) {
      if (me.locks[i] != on && Access.sort(me.accesses[i]) != Access.PERMIT) {
        if (first) {
          me.handedOffAt = HappensBefore.now();
          first = false;
        }
        me.accesses[i] |= Access.HELD_AT_HAND_OFF;
      }
    }
  }

  /** Notes that a wait is about to give up a lock, which therefore gates nothing. */
  static void givingUp(TrackedThread me, Object lock) {
    for (int i = 0; i < me.depth; i++) {
      if (me.locks[i] == lock) {
        me.accesses[i] &= ~Access.HELD_AT_HAND_OFF;
      }
    }
  }

  /** Notes that the thread's clock has grown from {@code before}. */
  static void followed(TrackedThread me, long[] before) {
    if (isEscorting(me) && Clocks.gainsBeyond(me.handedOffAt, before, me.clock)) {
      Escort escort = Escort.by(me, HappensBefore.now(), me.clock);
      int slot = COUNT.getAndIncrement() & (SLOTS - 1);
      Escort oldest = LATEST.get(slot);
      if (oldest != null) {
        EARLIER.set(oldest.outermostLock() & (SLOTS - 1), oldest.withAllBefore());
      }
      LATEST.set(slot, escort);
    }
  }

  private static boolean isEscorting(TrackedThread me) {
    for (int i = 0; i < me.depth; i++) {
      if ((me.accesses[i] & Access.HELD_AT_HAND_OFF) != 0) {
        return true;
      }
    }
    return false;
  }
}
