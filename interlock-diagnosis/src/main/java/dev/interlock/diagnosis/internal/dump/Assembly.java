package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.Waits.Blocker;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins the threads of one dump into a snapshot. */
final class Assembly {
  static final int MAX_THREADS = 2_000_000;

  private final Frames frames;
  private final List<DumpedThread> threads = new ArrayList<>();
  private final Set<String> identities = new HashSet<>();
  private final Map<String, List<DumpedThread>> byName = new HashMap<>();

  Assembly(Frames frames) {
    this.frames = frames;
  }

  boolean has(DumpedThread thread) {
    return !thread.identity.isEmpty() && identities.contains(thread.identity);
  }

  boolean givesStates() {
    return threads.stream().anyMatch(thread -> thread.state != null);
  }

  List<DumpedThread> named(String name) {
    return byName.getOrDefault(Spacing.single(name), List.of());
  }

  /** Adds a thread whose last frame has been read. */
  void add(DumpedThread thread) throws IOException {
    if (threads.size() == MAX_THREADS) {
      throw new IOException("a dump in it has more than " + MAX_THREADS + " threads");
    }
    thread.stack = frames.share(thread.stack);
    threads.add(thread);
    identities.add(thread.identity);
    byName
        .computeIfAbsent(Spacing.single(thread.name), name -> new ArrayList<>(1))
        .add(thread);
  }

  /** Returns the snapshot, or null if there is no Java thread. */
  @Nullable
  Snapshot build() {
    // Before JDK 6 no thread has a state, and only the JVM's own lack both a stack and "daemon".
    boolean statesGiven = givesStates();
    List<DumpedThread> java = threads.stream()
        .filter(thread -> thread.surelyJava
            || thread.state != null
            || !thread.stack.isEmpty()
            || (!statesGiven && thread.heading.contains("daemon")))
        .toList();
    if (java.isEmpty()) {
      return null;
    }
    SnapshotBuilder snapshot = new SnapshotBuilder();
    for (DumpedThread thread : java) {
      if (thread.id == 0 || snapshot.find(thread.id) != null) {
        thread.id = -1L - snapshot.threads().size();
      }
      describe(snapshot.thread(thread.id, thread.name), thread);
    }
    java.forEach(thread -> addOwner(snapshot, thread));
    addCustomLocks(snapshot, java);
    return snapshot.build();
  }

  private static void describe(ThreadBuilder entry, DumpedThread thread) {
    Thread.State state = thread.settledState();
    entry.state(state).stack(thread.stack);
    for (Location frame : thread.stack) {
      entry.progress(frame.line());
    }
    if (state != Thread.State.BLOCKED) {
      entry.progress(thread.cpuTime.hashCode()); // A blocked thread wakes now and then to spin.
    }
    for (int i = thread.holds.size() - 1; i >= 0; i--) {
      entry.holds(thread.holds.get(i));
    }
    Blocker blocker = thread.settledBlocker();
    if (blocker != null) {
      entry.stoppedAt(blocker.className(), blocker.key());
    }
    String awaitedClass = thread.settledClass();
    if (awaitedClass != null) {
      entry.waitsForClass(awaitedClass);
    }
  }

  private void addOwner(SnapshotBuilder snapshot, DumpedThread waiter) {
    Blocker blocker = waiter.blocker;
    String name = waiter.ownerName;
    long id = waiter.ownerId > 0
            && (name == null
                || snapshot.find(waiter.ownerId) != null
                || named(name).isEmpty())
        ? waiter.ownerId
        : onlyThreadNamed(name);
    if (blocker != null && id != 0) {
      boolean monitor =
          waiter.settledState() == Thread.State.BLOCKED || Stacks.isInObjectWait(waiter.stack);
      ResourceType type = monitor ? ResourceType.MONITOR : ResourceType.LOCK;
      snapshot
          .thread(id, name == null ? "" : name)
          .holds(new Hold(Resource.of(type, blocker.className(), blocker.key())));
    }
  }

  /** A park blocker that has an owner is a lock, whatever its class. */
  private static void addCustomLocks(SnapshotBuilder snapshot, List<DumpedThread> threads) {
    Set<String> owned = new HashSet<>();
    for (DumpedThread thread : threads) {
      thread.holds.stream()
          .map(Hold::resource)
          .filter(held -> held.type() == ResourceType.LOCK)
          .forEach(held -> owned.add(held.key()));
    }
    for (DumpedThread thread : threads) {
      Blocker blocker = thread.blocker;
      if (blocker != null
          && (thread.ownerId > 0 || owned.contains(blocker.key()))
          && Waits.parkedOn(blocker.className()) == ResourceType.SIGNAL
          && Stacks.has(Stacks.call(thread.stack), "LockSupport", "park")) {
        Resource lock = Resource.of(ResourceType.LOCK, blocker.className(), blocker.key());
        snapshot
            .thread(thread.id, "")
            .waits(new Wait(lock, thread.settledState() != Thread.State.WAITING));
      }
    }
  }

  private long onlyThreadNamed(@Nullable String name) {
    return name != null && named(name).size() == 1 ? named(name).get(0).id : 0;
  }
}
