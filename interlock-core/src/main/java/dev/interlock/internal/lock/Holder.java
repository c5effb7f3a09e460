package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Holds are kept in two stacks. The fast path notes a hold in its Lease, and pushes the lease's slot onto
 * `leased`, which is one word: no array, no reference store. Every slow path first spills those holds onto `holds`, and
 * then deals with that stack alone. So leased holds are always the innermost.
 *
 * Only the thread itself writes here. Others may read, and then see a recent state that is exact once it stands still.
 */
/** What one thread holds and waits for. */
final class Holder extends WeakReference<@Nullable Thread> {

  private static final int SLOT_MASK = Lease.SLOTS - 1;
  private static final int MAX_LEASED_BITS = Long.SIZE - Byte.SIZE;

  final long threadId;
  private final int hash;
  private String lastName;

  /** The first {@link #depth} entries are held, outermost first. */
  private Hold[] holds = {new Hold()};

  private int depth;

  /** A byte for each leased hold, innermost lowest: the {@link Lease#tag} of its lease. */
  long leased;

  /** By class id. A slot keeps its lease for as long as the thread holds a lock under it. */
  private Lease[] leases = Lease.NO_SLOTS;

  /** Acquisitions that had no lease. */
  int unleased;

  /** Whether the thread is known to run no library's event loop. */
  boolean clearedToBlock;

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

  /** Creates the holder of no thread. */
  Holder() {
    super(null);
    this.threadId = 0;
    this.hash = 0;
    this.lastName = "";
  }

  /** Returns whether a lock under this lease is known to need no check. */
  boolean isClearFor(Lease lease) {
    return (leased | depth) == 0 || (leased == lease.checkedUnder && depth == 0);
  }

  /**
   * Like {@link #isClearFor}, but looks at each hold and at the rules of an event loop, and lets
   * the lease remember the answer.
   */
  boolean checkClearFor(Lease lease, LockClass type, boolean brief) {
    if (leased >>> MAX_LEASED_BITS != 0) {
      return false;
    }
    for (long rest = leased; rest != 0; rest >>>= Byte.SIZE) {
      if (!type.isSafeUnder(lease((int) rest).typeId)) {
        return false;
      }
    }
    lease.checkedUnder = leased;
    for (int i = 0; i < depth; i++) {
      if (!type.isSafeUnder(holds[i].typeId)) {
        return false;
      }
    }

    return loop == null || (brief && loop.isWatching());
  }

  /** Returns whether the innermost hold is of this lock, under this lease. */
  boolean isInnermost(Lease lease, long lockId) {
    return (byte) leased == lease.tag && lease.lockId == lockId;
  }

  /** Moves the leased holds onto the ordinary stack. */
  void spill() {
    while (leased != 0) {
      int shift = outermostShift(leased);
      Lease lease = lease((int) (leased >>> shift));
      reserve();
      push(lease.lockId, lease.typeId, lease.start);
      leased &= (1L << shift) - 1;
    }
  }

  private static int outermostShift(long stack) {
    return Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(stack);
  }

  boolean holdsAny() {
    return (leased | depth) != 0;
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
    long stack = leased;
    @Nullable Lease[] slots = leases;
    for (int shift = outermostShift(stack); shift >= 0; shift -= Byte.SIZE) {
      Lease lease = slots[(int) (stack >>> shift) & SLOT_MASK];
      if (lease != null && lease.lockId != 0) {
        distinct.add(lease.asHold());
      }
    }
    return distinct;
  }

  /** Returns the lease in a class's slot, which may be another class's. */
  Lease lease(int typeId) {
    return leases[typeId & SLOT_MASK];
  }

  /**
   * Returns a class's own lease, or null if another class has the slot and one of its locks is
   * held.
   */
  @Nullable
  Lease claimLease(int typeId) {
    Lease old = lease(typeId);
    if (old.typeId == typeId && old.isMine()) {
      return old;
    }
    if (old != Lease.NONE) {
      if (distinctHolds().stream().anyMatch(hold -> hold.typeId == old.typeId)) {
        return null;
      }
      old.end();
      old.clear(); // Locks may still have it as their hint.
      forEachLease(lease -> lease.checkedUnder = 0); // The slot's tag gets a new meaning.
    }
    if (leases == Lease.NO_SLOTS) {
      leases = Lease.emptySlots();
    }
    Lease claimed = new Lease(this, typeId);
    leases[typeId & SLOT_MASK] = claimed;
    return claimed;
  }

  /** Ends every lease for good, so that no lock's hint leads to the fast path any more. */
  void revokeLeases() {
    spill();
    forEachLease(lease -> {
      lease.end();
      lease.clear();
    });
  }

  /** Applies to every lease. Any thread may call this. */
  void forEachLease(Consumer<Lease> action) {
    @Nullable Lease[] seen = leases;
    if (seen != Lease.NO_SLOTS) {
      for (Lease lease : seen) {
        if (lease != null && lease != Lease.NONE) {
          action.accept(lease);
        }
      }
    }
  }

  /**
   * Settles and drops the leases of a thread that has ended. A lock may keep one of them, and
   * through it this holder.
   */
  void retire() {
    forEachLease(Lease::settle);
    leases = Lease.NO_SLOTS;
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
