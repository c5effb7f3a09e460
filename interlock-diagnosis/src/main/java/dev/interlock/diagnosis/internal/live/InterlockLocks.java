package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Source;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.ThreadLocks;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The waits for Interlock's own locks, and the holders of those locks. */
public final class InterlockLocks implements Source {
  private final Supplier<List<ThreadLocks>> inspector;
  private final String keyPrefix;

  /** Reads the locks of this copy of the core. */
  public InterlockLocks() {
    this(LockInspector::threads, "interlock ");
  }

  InterlockLocks(Supplier<List<ThreadLocks>> inspector, String keyPrefix) {
    this.inspector = inspector;
    this.keyPrefix = keyPrefix;
  }

  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> threads) {
    if (snapshot.wantsEveryThread()
        || snapshot.mayHaveVirtualThreads()
        || !snapshot.parked().isEmpty()) {
      add(snapshot, capped(snapshot, inspector.get()));
    }
  }

  /** Of the virtual threads that wait, those that also hold a lock come first. */
  private static List<ThreadLocks> capped(SnapshotBuilder snapshot, List<ThreadLocks> all) {
    if (all.size() <= SnapshotBuilder.MAX_VIRTUAL) {
      return all;
    }
    Map<Boolean, List<ThreadLocks>> isCapped =
        all.stream().collect(Collectors.partitioningBy(InterlockLocks::isVirtualWaiter));
    if (isCapped.getOrDefault(true, List.of()).size() > SnapshotBuilder.MAX_VIRTUAL) {
      snapshot.hasTooManyVirtualThreads();
    }
    return Stream.concat(
            isCapped.getOrDefault(false, List.of()).stream(),
            isCapped.getOrDefault(true, List.of()).stream()
                .sorted(Comparator.comparing(thread -> thread.holds().isEmpty()))
                .limit(SnapshotBuilder.MAX_VIRTUAL))
        .toList();
  }

  private static boolean isVirtualWaiter(ThreadLocks locks) {
    Thread thread = locks.thread();
    return locks.waiting() != null
        && thread != null
        && thread.getClass().getName().equals("java.lang.VirtualThread");
  }

  private void add(SnapshotBuilder snapshot, List<ThreadLocks> all) {
    Set<Long> wanted = new HashSet<>();
    for (ThreadLocks thread : all) {
      ThreadLocks.Wanted wait = thread.waiting();
      if (wait != null) {
        wanted.add(wait.lockId());
        ThreadBuilder entry = entry(snapshot, thread)
            .waits(new Wait(resource(wait.lockId(), wait.lock()), mode(wait.mode()), wait.timed()))
            .progress(wait.since());
        if (thread.loop() != null) {
          entry.loopTask(thread.loop(), wait.since());
        }
      }
    }
    for (ThreadLocks thread : all) {
      if (thread.waiting() != null
          || thread.holds().stream().anyMatch(held -> wanted.contains(held.lockId()))) {
        ThreadBuilder entry = entry(snapshot, thread);
        for (ThreadLocks.Held held : thread.holds()) {
          entry
              .holds(new Hold(resource(held.lockId(), held.lock()), mode(held.mode()), held.site()))
              .progress(held.since());
        }
      }
    }
  }

  private static ThreadBuilder entry(SnapshotBuilder snapshot, ThreadLocks locks) {
    Thread thread = locks.thread();
    return thread != null
        ? snapshot.thread(thread)
        : snapshot.thread(locks.id(), locks.name()).state(Thread.State.TERMINATED);
  }

  private Resource resource(long id, String name) {
    return new Resource(ResourceType.LOCK, keyPrefix + id, "lock " + Text.quoted(name));
  }

  private static Mode mode(dev.interlock.internal.lock.Mode mode) {
    return mode == dev.interlock.internal.lock.Mode.READ ? Mode.SHARED : Mode.EXCLUSIVE;
  }
}
