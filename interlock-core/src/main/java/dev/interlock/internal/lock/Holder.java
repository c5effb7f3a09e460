package dev.interlock.internal.lock;

import dev.interlock.internal.Scheduler;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Holds are kept in two stacks. The fast path notes a hold in its Lease, and changes one
 * word here, `top`: no array, no reference store. Every slow path first spills those holds onto
 * `holds`, and then deals with that stack alone. So leased holds are always the innermost.
 *
 * `top` is a key that stands for everything held, and is zero for nothing. Its low bits name the
 * lease of the innermost hold, if that is a leased one, and the lease has the key below. The rest is
 * a serial number, new whenever a key gets a new meaning. So a lease that was once checked under a
 * key needs one comparison to be taken there again, at any depth.
 *
 * Only the thread itself writes here. Others may read, and then see a recent state that is exact once it stands still.
 */
/** What one thread holds and waits for. */
final class Holder extends WeakReference<@Nullable Thread> {

  private static final int FIRST_SLOTS = 16;

  /** The low bits of a key, which are a {@link Lease#soleKey} or zero. */
  private static final int LEASE_BITS = (1 << 16) - 1;

  private static final long SERIAL_STEP = 2L * (LEASE_BITS + 1);

  final long threadId;

  /** Whether the thread came beyond the cap, and so has this holder only while it is in use. */
  final boolean guest;

  private final int hash;
  private String lastName;

  /** The first {@link #depth} entries are held, outermost first. */
  private Hold[] holds = {new Hold()};

  private int depth;

  /** The key of all that is held. */
  long top;

  /** The last serial number, in place. It is odd, so that it is never zero. */
  private long serial = LEASE_BITS + 1;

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

  /**
   * Returns whether a lock under this lease needs no further check, given each hold and the rules
   * of an event loop. If so, the lease remembers the answer.
   */
  boolean checkClearFor(Lease lease, LockClass type, boolean brief) {
    if (!isClearOfLoopRules(brief)) {
      return false;
    }
    if (top == 0 || top == lease.checkedUnder) {
      return true;
    }
    int leased = 0;
    for (long key = top; isLeased(key); key = innermost(key).keyBelow(key)) {
      if (!type.isSafeUnder(innermost(key).typeId)) {
        return false;
      }
      leased++;
    }
    if (!isSafeUnderSpilled(type)) {
      return false;
    }
    makeRoom(leased + 1); // A release may have to spill, and must not allocate.
    lease.nestedKey = newKey() | lease.soleKey;
    lease.checkedUnder = top;
    return true;
  }

  boolean isClearOfLoopRules(boolean brief) {
    return loop == null || (brief && loop.isWatching());
  }

  /**
   * Lets a lease be used once under the innermost hold, which is of its own class and was taken
   * under it. Everything else has been checked for that class then.
   */
  void clearForSibling(Lease lease) {
    spill(); // A lease notes one hold at a time.
    makeRoom(1);
    lease.nestedKey = newKey() | lease.soleKey;
    top = newKey(); // It lasts only as long as that hold, so no other lock can slip in under it.
    lease.checkedUnder = top;
  }

  /** Returns whether a class needs no check under the ordinary stack, and so is not in it. */
  boolean isSafeUnderSpilled(LockClass type) {
    for (int i = 0; i < depth; i++) {
      if (!type.isSafeUnder(holds[i].typeId)) {
        return false;
      }
    }
    return true;
  }

  /** Moves the leased holds onto the ordinary stack: all of them or, if it overflows, none. */
  void spill() {
    if (!isLeased(top)) {
      return;
    }
    int spilled = depth;
    for (long key = top; isLeased(key); key = innermost(key).keyBelow(key)) {
      spilled++;
    }
    long key = top;
    for (int i = spilled - 1; i >= depth; i--) {
      Lease lease = innermost(key);
      lease.copyHoldTo(holds[i]);
      key = lease.keyBelow(key);
    }
    for (int i = depth; i < spilled; i++) {
      key = keyOf(holds[i], holds[i].typeId, key);
    }
    top = key;
    depth = spilled;
  }

  static boolean isLeased(long key) {
    return (key & LEASE_BITS) != 0;
  }

  /** Returns the lease that a key names. Another thread may get a wrong one. */
  private Lease innermost(long key) {
    return lease((int) (key & LEASE_BITS) - 1);
  }

  /** Keeps an entry's key while it means the same, so that leases checked under it stay so. */
  private long keyOf(Hold hold, int typeId, long below) {
    if (hold.keyedBelow != below || hold.keyedType != typeId) {
      hold.key = newKey();
      hold.keyedBelow = below;
      hold.keyedType = typeId;
    }
    return hold.key;
  }

  private long newKey() {
    serial += SERIAL_STEP;
    return serial;
  }

  /** Returns whether a new holder would serve as well as this one. */
  boolean isIdle() {
    return !holdsAny() && acquiring == 0 && loop == null && scheduler == null;
  }

  boolean holdsAny() {
    return top != 0;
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

  /** Adds a hold to a stack that has been spilled. */
  void push(long lockId, int typeId, long start) {
    Hold hold = holds[depth];
    top = keyOf(hold, typeId, top);
    hold.lockId = lockId;
    hold.typeId = typeId;
    hold.start = start;
    hold.reentries = 0;
    depth++;
  }

  /** Removes a hold from anywhere in a stack that has been spilled, and clears it for reuse. */
  void remove(Hold hold) {

    int index = depth - 1;
    while (holds[index] != hold) {
      index--;
    }
    for (; index < depth - 1; index++) {
      Hold moved = holds[index + 1];
      serial += SERIAL_STEP; // No call, which could overflow half-way.
      moved.key = serial;
      moved.keyedType = Hold.NO_TYPE;
      holds[index] = moved;
      holds[index + 1] = hold;
    }
    depth--;
    top = depth == 0 ? 0 : holds[depth - 1].key;
    hold.site = null;
    hold.signalled = null;
    hold.waitCounted = false;
  }

  /** Returns the hold of a lock in one mode. */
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

  /** Returns the holds, outermost first. Any thread may call this. */
  List<Hold> allHolds() {
    List<Hold> all = new ArrayList<>();
    long key = top;
    // Another thread may see keys that form a circle, or a slot that is not yet filled.
    while (isLeased(key) && all.size() < Lease.MAX_SLOTS) {
      Lease lease = innermost(key);
      if (lease == null || lease.lockId == 0) {
        break;
      }
      Hold hold = new Hold();
      lease.copyHoldTo(hold);
      all.add(hold);
      key = lease.keyBelow(key);
    }
    @Nullable Hold[] seen = holds;
    for (int i = Math.min(depth, seen.length) - 1; i >= 0; i--) {
      Hold hold = seen[i];
      if (hold != null && hold.lockId != 0) {
        all.add(hold);
      }
    }
    Collections.reverse(all);
    return all;
  }

  /** Returns the lease in a class's slot, which may be another class's. */
  Lease lease(int typeId) {
    Lease[] slots = leases;
    return slots[typeId & (slots.length - 1)];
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
      if (allHolds().stream().anyMatch(hold -> hold.typeId == old.typeId)) {
        return null;
      }
      old.end();
      old.clear(); // Locks may still have it as their hint.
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
