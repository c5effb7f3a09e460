package dev.interlock.diagnosis.internal.jdk;

import dev.interlock.diagnosis.internal.Ration;
import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.internal.Text;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/*
 * Overview. There may be a million virtual threads, so the two costly steps are rationed and only
 * choose threads: the scan, for those that wait for something with an owner, and the search for
 * owners of monitors. What the chosen ones wait for and hold is read afresh for each snapshot, so a
 * stale choice can hide a hang for a while but never invent one.
 */
final class VirtualThreads {
  private static final int MAX_LISTED = SnapshotBuilder.MAX_VIRTUAL;
  private static final String CONTAINER = "jdk.internal.vm.ThreadContainer";
  private static final @Nullable Method ROOT = Peek.method(CONTAINER + "s", "root");
  private static final @Nullable Method THREADS = Peek.method(CONTAINER, "threads");
  private static final @Nullable Method CHILDREN = Peek.method(CONTAINER, "children");
  private static final Peek TERMINATION = Peek.at("java.lang.VirtualThread", "termination");
  private static final Peek LATCH_SYNC = Peek.at("java.util.concurrent.CountDownLatch", "sync");
  private static final Peek CARRIER_SLOT = Peek.at("java.lang.VirtualThread", "carrierThread");

  private final Ration scans = new Ration(50);
  private final Ration searches = new Ration(50);
  private WeakThreads chosen = WeakThreads.NONE;
  private WeakThreads owners = WeakThreads.NONE;
  private Set<Long> wereBlocked = Set.of();
  private int count;

  /** Describes the virtual threads that matter, and returns them. */
  List<Thread> addTo(SnapshotBuilder snapshot, List<Thread> platform) {
    if (ROOT == null) {
      return List.of();
    }
    if (snapshot.wantsEveryThread()) {
      scan();
    } else if (scans.isDue()) {
      scans.spend(this::scan);
    }
    List<Thread> threads = chosen.alive();
    snapshot.coversVirtualThreads(count - threads.size());
    if (count > MAX_LISTED) {
      snapshot.hasTooManyVirtualThreads();
    }
    for (Thread thread : threads) {
      if (snapshot.wantsEveryThread() || waitsForOwner(thread)) {
        snapshot.thread(thread).progress(LockOwners.queueProgress(LockSupport.getBlocker(thread)));
      }
    }
    if (count > 0) {
      List<Thread> everybody =
          Stream.concat(platform.stream(), threads.stream()).toList();
      addJoins(snapshot, everybody);
      addMonitors(snapshot, everybody);
    }
    return threads;
  }

  /** Chooses those that wait, and others while there is room, since any may hold a read lock. */
  private void scan() {
    List<Thread> waiting = new ArrayList<>();
    List<Thread> others = new ArrayList<>();
    count = 0;
    forEach(Peek.call(ROOT, null), thread -> {
      count++;
      List<Thread> list =
          waitsForOwner(thread) || TERMINATION.of(thread) != null ? waiting : others;
      if (list.size() < MAX_LISTED) {
        list.add(thread);
      }
    });
    waiting.addAll(others.subList(0, Math.min(others.size(), MAX_LISTED - waiting.size())));
    chosen = new WeakThreads(waiting);
  }

  private static void forEach(@Nullable Object container, Consumer<Thread> action) {
    if (container != null && Peek.call(THREADS, container) instanceof Stream<?> threads) {
      threads.filter(CARRIER_SLOT::isIn).map(Thread.class::cast).forEach(action);
    }
    if (container != null && Peek.call(CHILDREN, container) instanceof Stream<?> children) {
      children.forEach(child -> forEach(child, action));
    }
  }

  private static boolean waitsForOwner(Thread thread) {
    Object blocker = LockSupport.getBlocker(thread);
    return blocker == null
        ? thread.getState() == Thread.State.BLOCKED
        : Waits.parkedOn(blocker.getClass().getName()) != ResourceType.SIGNAL;
  }

  /** Whoever joins a virtual thread waits on a latch of that thread's. */
  private static void addJoins(SnapshotBuilder snapshot, List<Thread> threads) {
    IdentityHashMap<Object, Thread> joined = new IdentityHashMap<>();
    for (Thread thread : threads) {
      Object latch = LATCH_SYNC.of(TERMINATION.of(thread));
      if (latch != null) {
        joined.put(latch, thread);
      }
    }
    for (Thread waiter : joined.isEmpty() ? List.<Thread>of() : threads) {
      Thread target = joined.get(LockSupport.getBlocker(waiter));
      if (target != null) {
        Resource end =
            Waits.endOf(Resource.keyOf(target), "the end of " + Text.quoted(target.getName()));
        snapshot.thread(target).holds(new Hold(end));
        snapshot.thread(waiter).waits(new Wait(end, waiter.getState() != Thread.State.WAITING));
      }
    }
  }

  private void addMonitors(SnapshotBuilder snapshot, List<Thread> threads) {
    List<Thread> blocked = threads.stream()
        .filter(thread -> thread.getState() == Thread.State.BLOCKED)
        .toList();
    Set<Long> before = wereBlocked;
    wereBlocked = Set.copyOf(blocked.stream().map(ThreadIds::of).toList());
    boolean all = snapshot.wantsEveryThread();
    if (!Monitors.areReadable()
        || blocked.stream().noneMatch(thread -> all || before.contains(ThreadIds.of(thread)))) {
      return;
    }
    if (all || searches.isDue()) {
      searches.spend(() ->
          owners = new WeakThreads(threads.stream().filter(Monitors::ownsAny).toList()));
    }
    Set<Thread> involved = Collections.newSetFromMap(new IdentityHashMap<>());
    involved.addAll(blocked);
    involved.addAll(owners.alive());
    involved.forEach(thread -> Monitors.describe(snapshot.thread(thread), thread));
  }
}
