package dev.interlock.agent.internal.track;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A nested acquisition goes through steps of rising cost, and most stop at the first two.
 * One that keeps stopping there is left to the FastPath until the next tick.
 *
 * 1. The thread has just recorded this very request: a few compares.
 * 2. The pair of sites has spent its Allowance: one table read.
 * 3. The dependency is known: identity hashes and map look-ups.
 * 4. It is new: a stack walk.
 *
 * Whatever is recorded has the whole set of held locks and a true clock, so skipping a request can
 * lose a prediction but never make one up. Host threads only queue occurrences; the agent's thread
 * searches them. Steps 3 and 4 use no lambda and no string concatenation by bootstrap method, since
 * linking one takes locks of the JDK that the thread may be inside.
 */
/** Records which locks each thread asks for while it holds others. */
public final class Recorder {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_FRAMES = 64;
  private static final int RECENT = 32;
  private static final int EXACT_REPEATS = 100_000;
  private static final int EXACT_SWAPPABLE_REPEATS = 2_000_000;
  private static final int MAX_NODES = 1 << 16;
  private static final int KNOWN_EDGES = 8192;
  private static final long MAX_WALK_NANOS = TimeUnit.MILLISECONDS.toNanos(400);
  private static final long WALK_NANOS_PER_TICK = TimeUnit.MILLISECONDS.toNanos(1);

  /** A walk that seems to take longer was waiting for a processor. */
  private static final long LONGEST_WALK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  /** Once a burst such as the start-up is over, what it has spent comes back sooner. */
  private static final long WALK_NANOS_PER_CALM_TICK = TimeUnit.MILLISECONDS.toNanos(5);

  private static final Map<WeakKey, LockNode> NODES = new ConcurrentHashMap<>();
  private static final Map<Dependency, Dependency> DEPENDENCIES = new ConcurrentHashMap<>();
  private static final long[] EDGES = new long[KNOWN_EDGES];
  private static final AtomicLong WALK_NANOS = new AtomicLong(MAX_WALK_NANOS);

  private static volatile int tick;
  private static boolean refusedWalk;
  private static boolean metCap;

  private Recorder() {}

  /** Notes the request for the thread's innermost lock, under {@code held} others. */
  static void requested(TrackedThread me, int held) {
    long sitePair = Dependency.sitePair(me.accesses, held);
    int hash = spread(sitePair);
    @Nullable Dependency[] recent = me.recent;
    Dependency last = recent == null ? null : recent[hash & (RECENT - 1)];
    if (last == null || last.epoch != me.epoch || !last.describes(me)) {
      unlessSpent(me, held, sitePair, hash);
      return;
    }
    long exact = last.swappable ? EXACT_SWAPPABLE_REPEATS : EXACT_REPEATS;
    if (++last.repeats > exact) {
      if (last.repeats == exact + 1) {
        Allowances.noteSampled(sitePair);
      }
      me.skipRepeat(me.epoch);
    }
  }

  private static void unlessSpent(TrackedThread me, int held, long sitePair, int hash) {
    Allowance cached = Allowances.cached(sitePair, hash);
    if (cached != null && cached.isSpent(tick)) {
      me.skipSpent();
    } else if (!me.isReentry(held)) {
      me.muted = true;
      try {
        spend(me, cached != null ? cached : Allowances.of(sitePair, hash, tick), hash);
      } catch (VirtualMachineError | LinkageError noRoom) {
        // This request goes unrecorded, and the host carries on.
      } finally {
        me.muted = false;
      }
    }
  }

  private static void spend(TrackedThread me, @Nullable Allowance allowance, int hash) {
    if (allowance == null) {
      metCap = true;
      me.skipSpent();
    } else if (me.depth > MAX_DEPTH + 1 || me.incomplete) {
      metCap = true;
    } else if (allowance.spendLookup(tick)) {
      record(me, allowance, hash);
    }
  }

  private static void record(TrackedThread me, Allowance allowance, int hash) {
    if (Occurrences.isFull()) {
      allowance.sampled = true;
      return;
    }
    Dependency candidate = StaleHolds.drop(me, me.depth - 1) ? null : describe(me);
    if (candidate == null || candidate.wanted().jdkPrivate) {
      return;
    }
    allowance.swappable |= candidate.swappable;
    Dependency known = DEPENDENCIES.get(candidate);
    if (known == null && !admit(me, candidate, allowance)) {
      return;
    }
    Dependency dependency = known != null ? known : candidate;
    if (known == null || (known.epoch != me.epoch && mayRecur(known, allowance))) {
      dependency.epoch = HappensBefore.stamp(me, allowance.sitePair);
      Occurrences.add(new Occurrence(dependency, me.clockSlot, me.epoch, me.clock));
      publishOnLocksHeldAtStart(me);
    }
    if (dependency.settingUp) {
      return; // The same request may yet be made afterwards.
    }
    if (me.recent == null) {
      me.recent = new Dependency[RECENT];
    }
    me.recent[hash & (RECENT - 1)] = dependency;
  }

  /**
   * After a hand-off, a known request may be concurrent with others than before. Code that hands
   * off all the time would flood the search with these, and leave no room for what is new.
   */
  private static boolean mayRecur(Dependency known, Allowance allowance) {
    if (Occurrences.isHalfFull()) {
      allowance.sampled = true;
      return false;
    }
    if (known.ownRecurrences > 0) {
      known.ownRecurrences--;
      return true;
    }
    return allowance.spendRecurrence();
  }

  private static Dependency describe(TrackedThread me) {
    LockNode[] locks = new LockNode[me.depth];
    for (int i = 0; i < locks.length; i++) {
      Object lock = Objects.requireNonNull(me.locks[i]);
      LockNode known = NODES.get(new WeakKey(lock));
      locks[i] = known != null ? known : new LockNode(lock, me.accesses[i]);
    }
    return new Dependency(me.serial, locks, Arrays.copyOf(me.accesses, locks.length));
  }

  private static boolean admit(TrackedThread me, Dependency dependency, Allowance allowance) {
    boolean timeLeft = WALK_NANOS.get() > 0;
    if (!allowance.spendStack(timeLeft, invertsKnownEdge(dependency))) {
      // All callers of a JDK class share its sites, so each thread has a few walks of its own.
      if (!timeLeft || me.ownWalks == 0) {
        refusedWalk = true;
        return false;
      }
      me.ownWalks--;
    }
    long start = System.nanoTime();
    StackTraceElement[] stack = Frames.fromSite();
    WALK_NANOS.addAndGet(-Math.min(System.nanoTime() - start, LONGEST_WALK_NANOS));
    LockNode[] locks = dependency.locks;
    if (Access.sort(dependency.wantedAccess()) == Access.BIN && Frames.isRuntimeMap(stack)) {
      intern(dependency.wanted()).jdkPrivate = true;
      return false;
    }
    if (StaleHolds.dropBins(me, stack) || Frames.isCleaningUp(stack)) {
      return false;
    }
    dependency.settingUp = Frames.isSettingUp(stack, locks);
    if (dependency.settingUp && !mayCloseCycle(dependency)) {
      return false;
    }
    dependency.stack = allowance.share(Arrays.copyOf(stack, Math.min(stack.length, MAX_FRAMES)));
    dependency.threadName = Thread.currentThread().getName();
    dependency.threadId = me.id;
    me.madeNewRequest = true;
    if (!dependency.settingUp) {
      remember(dependency);
    }
    return true;
  }

  private static boolean mayCloseCycle(Dependency dependency) {
    for (int i = 0; i < dependency.held(); i++) {
      if (dependency.locks[i].known && dependency.wanted().known) {
        return true;
      }
    }
    return false;
  }

  private static void remember(Dependency dependency) {
    LockNode[] locks = dependency.locks;
    for (int i = 0; i < locks.length; i++) {
      locks[i] = intern(locks[i]);
    }
    for (int i = 0; i < dependency.held(); i++) {
      if (locks[i].firstTakenUnder == 0) {
        locks[i].firstTakenUnder = dependency.wanted().hashCode();
      } else {
        long edge = edge(locks[i], dependency.wanted());
        EDGES[spread(edge) & (KNOWN_EDGES - 1)] = edge;
      }
    }
    DEPENDENCIES.put(dependency, dependency);
  }

  private static LockNode intern(LockNode node) {
    node.known = true;
    LockNode earlier = NODES.putIfAbsent(node, node);
    return earlier != null ? earlier : node;
  }

  private static boolean invertsKnownEdge(Dependency dependency) {
    for (int i = 0; i < dependency.held(); i++) {
      long opposite = edge(dependency.wanted(), dependency.locks[i]);
      if (dependency.wanted().firstTakenUnder == dependency.locks[i].hashCode()
          || EDGES[spread(opposite) & (KNOWN_EDGES - 1)] == opposite) {
        return true;
      }
    }
    return false;
  }

  /** A new thread that gets past such a lock comes after all that its starter did under it. */
  private static void publishOnLocksHeldAtStart(TrackedThread me) {
    for (int i = 0; i < me.depth; i++) {
      if ((me.accesses[i] & Access.HELD_AT_START) != 0) {
        HappensBefore.handOver(me, Objects.requireNonNull(me.locks[i]), null);
      }
    }
  }

  private static long edge(LockNode from, LockNode to) {
    return ((long) from.hashCode() << Integer.SIZE) | to.hashCode();
  }

  private static int spread(long key) {
    return (int) ((key * 0x9e37_79b9_7f4a_7c15L) >>> 44);
  }

  /** Renews the allowances a little. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes it.
  static void tick() {
    tick++;
    BusyPaths.skipNothing();
    Allowances.tick();
    if (WALK_NANOS.get() < MAX_WALK_NANOS) {
      WALK_NANOS.addAndGet(refusedWalk ? WALK_NANOS_PER_TICK : WALK_NANOS_PER_CALM_TICK);
    }
    refusedWalk = false;
  }

  /** Forgets a dependency, so that it counts as new if it occurs again. */
  public static void forget(Dependency dependency) {
    DEPENDENCIES.remove(dependency);
    dependency.epoch = -1;
  }

  /** Forgets the locks that are gone and, if many remain, those that are part of no dependency. */
  public static void sweep() {
    NODES.keySet().removeIf(WeakKey::isGone);
    if (NODES.size() < MAX_NODES) {
      return;
    }
    Set<LockNode> used = Collections.newSetFromMap(new IdentityHashMap<>());
    DEPENDENCIES.keySet().forEach(dependency -> Collections.addAll(used, dependency.locks));
    NODES.values().removeIf(node -> !used.contains(node));
  }

  /** Returns whether some threads or hand-offs were so many that they were not told apart. */
  public static boolean mergedHandOffs() {
    return Traffic.anyShared() || HappensBefore.CHAINS.anyShared();
  }

  /** Returns whether some requests were left out altogether. */
  public static boolean metCap() {
    return metCap;
  }
}
