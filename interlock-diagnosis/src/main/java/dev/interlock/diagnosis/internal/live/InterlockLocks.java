package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.snapshot.Hold;
import dev.interlock.diagnosis.snapshot.Mode;
import dev.interlock.diagnosis.snapshot.Resource;
import dev.interlock.diagnosis.snapshot.ResourceType;
import dev.interlock.diagnosis.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.snapshot.Source;
import dev.interlock.diagnosis.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.snapshot.Wait;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.ThreadLocks;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The waits for Interlock's own locks, and the holders of those locks. */
public final class InterlockLocks implements Source {
  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> threads) {
    List<ThreadLocks> all = LockInspector.threads();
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

  private static Resource resource(long id, String name) {
    return new Resource(ResourceType.LOCK, "interlock " + id, "lock " + Text.quoted(name));
  }

  private static Mode mode(dev.interlock.internal.lock.Mode mode) {
    return mode == dev.interlock.internal.lock.Mode.READ ? Mode.SHARED : Mode.EXCLUSIVE;
  }
}
