package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one thread holds and waits for. Only that thread writes here. Others may read, and then see
 * a recent state that is exact once the thread stands still.
 */
public final class Holder extends WeakReference<Thread> {
  private static final int LEASE_SLOTS = 128;
  private static final Lease[] NO_LEASES = emptyLeases();

  final long threadId;
  private final int hash;
  private String lastName;

  /** The first {@link #depth} entries are held, outermost first. */
  private Hold[] holds = {new Hold()};

  private int depth;

  /** By class id. A slot keeps its lease for as long as the thread holds a lock under it. */
  private Lease[] leases = NO_LEASES;

  /** Acquisitions that had no lease. */
  int unleased;

  volatile @Nullable Waiting waiting;

  @Nullable
  LoopMark loop;

  @Nullable
  Scheduler scheduler;

  Holder(Thread thread) {
    super(thread);
    this.threadId = thread.getId();
    this.hash = System.identityHashCode(thread);
    this.lastName = thread.getName();
  }

  private static Lease[] emptyLeases() {
    Lease[] empty = new Lease[LEASE_SLOTS];
    Arrays.fill(empty, Lease.NONE);
    return empty;
  }

  /**
   * Returns whether a lock of this class can be taken with no check and no measurement, and there
   * is room for it.
   */
  boolean isClearFor(LockClass type, boolean brief) {
    if (!lease(type).covers(type)
        || depth >= holds.length
        || (loop != null && !(brief && loop.isWatching()))) {
      return false;
    }
    for (int i = 0; i < depth; i++) {
      if (!type.isSafeUnder(holds[i].typeId)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Makes room for one more hold, so that nothing can fail between taking a lock and {@link #push}.
   */
  Hold reserve() {
    if (depth == holds.length) {
      Hold[] grown = Arrays.copyOf(holds, depth * 2);
      for (int i = depth; i < grown.length; i++) {
        grown[i] = new Hold();
      }
      holds = grown;
    }
    return holds[depth];
  }

  void push(long lockId, int typeId, long start) {
    Hold hold = holds[depth];
    hold.lockId = lockId;
    hold.typeId = typeId;
    hold.start = start;
    depth++;
  }

  /**
   * Pops and counts the innermost hold, if it is of this lock and the coarse clock has not moved
   * since it began.
   */
  boolean popWithinTick(long lockId, LockClass type) {
    if (depth == 0) {
      return false;
    }
    Hold hold = holds[depth - 1];
    if (hold.lockId != lockId || hold.typeId != type.id || hold.start != CoarseClock.now()) {
      return false;
    }
    depth--;
    lease(type).used++;
    return true;
  }

  /** Removes a hold from anywhere in the stack, and clears it for reuse. */
  void remove(Hold hold) {
    int index = depth - 1;
    while (holds[index] != hold) {
      index--;
    }
    for (; index < depth - 1; index++) {
      holds[index] = holds[index + 1];
      holds[index + 1] = hold;
    }
    depth--;
    hold.site = null;
    hold.waitCounted = false;
  }

  /** Returns the innermost hold of a lock in one mode. */
  @Nullable
  Hold find(RawLock lock, boolean shared) {
    int typeId = lock.type(shared).id;
    for (int i = depth - 1; i >= 0; i--) {
      if (holds[i].lockId == lock.id && holds[i].typeId == typeId) {
        return holds[i];
      }
    }
    return null;
  }

  int depth() {
    return depth;
  }

  Hold hold(int index) {
    return holds[index];
  }

  /** Returns the holds without re-entries, outermost first. Any thread may call this. */
  List<Hold> distinctHolds() {
    @Nullable Hold[] seen = holds;
    List<Hold> distinct = new ArrayList<>();
    for (int i = 0; i < Math.min(depth, seen.length); i++) {
      Hold hold = seen[i];
      if (hold != null && hold.lockId != 0 && !hold.isReentry()) {
        distinct.add(hold);
      }
    }
    return distinct;
  }

  Lease lease(LockClass type) {
    return leases[type.id & (LEASE_SLOTS - 1)];
  }

  /**
   * Settles the lease in a class's slot and puts another there, unless a lock is still held under
   * it.
   */
  void replaceLease(LockClass type, Lease next) {
    Lease old = lease(type);
    for (int i = 0; i < depth; i++) {
      if (old.isFor(holds[i].type())) {
        return;
      }
    }
    old.settle();
    if (leases == NO_LEASES) {
      leases = emptyLeases();
    }
    leases[type.id & (LEASE_SLOTS - 1)] = next;
  }

  /** Applies to every lease. Any thread may call this. */
  void forEachLease(Consumer<Lease> action) {
    @Nullable Lease[] seen = leases;
    if (seen != NO_LEASES) {
      for (Lease lease : seen) {
        if (lease != null) {
          action.accept(lease);
        }
      }
    }
  }

  boolean isAlive() {
    Thread thread = get();
    return thread != null && thread.isAlive();
  }

  /** Returns the thread's name, or the last that was seen once the thread is gone. */
  String name() {
    Thread thread = get();
    if (thread != null) {
      lastName = thread.getName();
    }
    return lastName;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** Returns the thread's identity hash, by which {@link Holders} looks a holder up. */
  @Override
  public int hashCode() {
    return hash;
  }
}
