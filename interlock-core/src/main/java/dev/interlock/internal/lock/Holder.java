package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.lang.invoke.VarHandle;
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

  private static final int FIRST_SLOTS = 16;
  private static final int MAX_LEASED = Long.SIZE / Lease.TAG_BITS;

  final long threadId;

  /** Whether the thread came beyond the cap, and so has this holder only while it is in use. */
  final boolean guest;

  private final int hash;
  private String lastName;

  /** The first {@link #depth} entries are held, outermost first. */
  private Hold[] holds = {new Hold()};

  private int depth;

  /** The {@link Lease#tag} of each leased hold, innermost lowest. */
  long leased;

  /**
   * By class id, modulo its length, which doubles until classes do not collide. A slot keeps its
   * lease for as long as the thread holds a lock under it.
   */
  private Lease[] leases = Lease.NO_SLOTS;

  /** Look-ups that the cache could not answer. */
  byte misses;

  /** Acquisitions that had no lease. */
  int unleased;

  /** Checked acquisitions under way; a class loader may take a lock in the middle of another. */
  byte acquiring;

  /** Whether the thread is known to run no library's event loop. */
  boolean clearedToBlock;

  volatile @Nullable Waiting waiting;

  @Nullable
  LoopMark loop;

  @Nullable
  Scheduler scheduler;

  Holder(Thread thread, boolean guest) {
    super(thread);
    this.guest = guest;
    this.threadId = thread.getId();
    this.hash = System.identityHashCode(thread);
    this.lastName = thread.getName();
  }

  /** Creates the holder of no thread. */
  Holder() {
    super(null);
    this.guest = false;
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
   *
   * @param exemptId a lock, not held under a lease, that needs no check
   */
  boolean checkClearFor(Lease lease, LockClass type, boolean brief, long exemptId) {
    if (leased >>> ((MAX_LEASED - 1) * Lease.TAG_BITS) != 0) {
      spill();
    }
    makeRoom(MAX_LEASED); // A release may have to spill, and must not allocate.
    for (long rest = leased; rest != 0; rest >>>= Lease.TAG_BITS) {
      if (!type.isSafeUnder(lease((int) rest).typeId)) {
        return false;
      }
    }
    lease.checkedUnder = leased;
    for (int i = 0; i < depth; i++) {
      if (!type.isSafeUnder(holds[i].typeId) && holds[i].lockId != exemptId) {
        return false;
      }
    }

    return loop == null || (brief && loop.isWatching());
  }

  /** Moves the leased holds onto the ordinary stack. */
  void spill() {
    while (leased != 0) {
      int shift = outermostShift(leased);
      Lease lease = lease((int) (leased >>> shift));
      push(lease.lockId, lease.typeId, lease.start);
      leased &= (1L << shift) - 1;
    }
  }

  private static int outermostShift(long stack) {
    return Long.SIZE - Lease.TAG_BITS - Long.numberOfLeadingZeros(stack);
  }

  /** Returns whether a new holder would serve as well as this one. */
  boolean isIdle() {
    return !holdsAny() && acquiring == 0 && loop == null && scheduler == null;
  }

  boolean holdsAny() {
    return (leased | depth) != 0;
  }

  /**
   * Makes room for one more hold, so that nothing can fail between taking a lock and {@link #push}.
   */
  Hold reserve() {
    makeRoom(1);
    return holds[depth];
  }

  private void makeRoom(int more) {
    if (depth + more > holds.length) {
      Hold[] grown = Arrays.copyOf(holds, Math.max(depth + more, depth * 2));
      for (int i = holds.length; i < grown.length; i++) {
        grown[i] = new Hold();
      }
      holds = grown;
    }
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
    hold.signalled = null;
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

  /** Returns the outermost hold of a lock that the thread has exclusive access to. */
  Hold findFirst(RawLock lock) {
    for (int i = 0; i < depth; i++) {
      if (holds[i].lockId == lock.id) {
        return holds[i];
      }
    }
    throw Release.notHeld(lock, false);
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
    for (int shift = outermostShift(stack); shift >= 0; shift -= Lease.TAG_BITS) {
      Lease lease = slots[(int) (stack >>> shift) & (slots.length - 1)];
      if (lease != null && lease.lockId != 0) {
        distinct.add(lease.asHold());
      }
    }
    return distinct;
  }

  /** Returns the lease in a class's slot, which may be another class's. */
  Lease lease(int typeId) {
    return leases[typeId & (leases.length - 1)];
  }

  /**
   * Returns a class's own lease, or null if another class has the slot and one of its locks is
   * held.
   */
  @Nullable
  Lease claimLease(int typeId) {
    while (leases == Lease.NO_SLOTS
        || (leases.length < Lease.MAX_SLOTS
            && !lease(typeId).equals(Lease.NONE)
            && lease(typeId).typeId != typeId)) {
      growSlots();
    }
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
    Lease claimed = new Lease(this, typeId);
    leases[typeId & (leases.length - 1)] = claimed;
    return claimed;
  }

  private void growSlots() {
    Lease[] grown = Lease.emptySlots(Math.max(leases.length * 2, FIRST_SLOTS));
    forEachLease(lease -> grown[lease.typeId & (grown.length - 1)] = lease);
    VarHandle.releaseFence(); // A scrape that sees the new array must find every lease in it.
    leases = grown;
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
