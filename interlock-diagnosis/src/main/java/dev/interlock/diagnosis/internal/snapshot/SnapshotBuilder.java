package dev.interlock.diagnosis.internal.snapshot;

import dev.interlock.diagnosis.internal.jdk.ThreadIds;
import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects what several sources know into one {@link Snapshot}. For one thread at a time. */
public final class SnapshotBuilder {
  /** How many virtual threads a source may add. */
  public static final int MAX_VIRTUAL = 20_000;

  private final Map<Long, ThreadBuilder> byId = new HashMap<>();
  private final List<ThreadBuilder> threads = new ArrayList<>();
  private final Map<Resource, Integer> backlogs = new HashMap<>();

  private final List<String> gaps = new ArrayList<>(0);
  private final boolean everyThread;
  private List<Thread> parked = List.of();
  private boolean virtual = true;
  private int unlistedVirtual = -1;
  private @Nullable TakenAt takenAt;

  /** Knows where threads took what they hold. */
  public interface TakenAt {
    /** Returns the place, or null if it is not known. */
    @Nullable
    Location site(long threadId, Resource held);
  }

  /** Creates an empty builder of a snapshot that lists every thread. */
  public SnapshotBuilder() {
    this(true);
  }

  /** Creates an empty builder, for every thread or for only those that matter. */
  public SnapshotBuilder(boolean everyThread) {
    this.everyThread = everyThread;
  }

  /** Returns whether the snapshot is to list every thread, so that a source may spend more. */
  public boolean wantsEveryThread() {
    return everyThread;
  }

  /** Says that a source has looked at the virtual threads, and how many it left out. */
  public void coversVirtualThreads(int unlisted) {
    unlistedVirtual = Math.max(unlisted, 0);
  }

  /** Says that there were more than {@link #MAX_VIRTUAL} virtual threads to choose from. */
  public void hasTooManyVirtualThreads() {
    leavesOut("Virtual threads beyond " + MAX_VIRTUAL + "; those that wait for a lock come first.");
  }

  /** Says what a cap has left out. */
  public void leavesOut(String what) {
    if (!gaps.contains(what)) {
      gaps.add(what);
    }
  }

  /** Passes on what the first pass over the threads found, which spares each source its own. */
  public void census(List<Thread> parkedThreads, boolean hasVirtual) {
    parked = parkedThreads;
    virtual = hasVirtual;
  }

  /** Returns the platform threads that are parked on a lock or a future. */
  public List<Thread> parked() {
    return parked;
  }

  /** Returns false only if the process is known to have no virtual thread. */
  public boolean mayHaveVirtualThreads() {
    return virtual;
  }

  /** Returns how many virtual threads are left out, or -1 if no source has looked at them. */
  public int unlistedVirtualThreads() {
    return unlistedVirtual;
  }

  /** Returns the entry of a thread of this JVM, which may be virtual or may have ended. */
  public ThreadBuilder thread(Thread thread) {
    return thread(ThreadIds.of(thread), thread.getName()).backedBy(thread);
  }

  /** Returns the entry with this id, adding it under this name if it is new. */
  public ThreadBuilder thread(long id, String name) {
    ThreadBuilder thread = byId.get(id);
    if (thread == null) {
      thread = new ThreadBuilder(id, name.isEmpty() ? "#" + id : name);
      byId.put(id, thread);
      threads.add(thread);
    }
    return thread;
  }

  /** Returns the entry with this id, if there is one. */
  public @Nullable ThreadBuilder find(long id) {
    return byId.get(id);
  }

  /** Returns a view of the entries, which grows at its end as threads are added. */
  public List<ThreadBuilder> threads() {
    return Collections.unmodifiableList(threads);
  }

  /** Says that tasks which are due stand in the queue of a pool. */
  public void backlog(Resource pool, int tasks) {
    backlogs.put(pool, tasks);
  }

  /** Has the site of each hold replaced by a better one, whichever source adds the hold. */
  public void correctSites(TakenAt better) {
    takenAt = better;
  }

  /** Returns a snapshot that lists every thread. */
  public Snapshot build() {
    List<ThreadState> states = states();
    long alive = states.stream()
        .filter(thread -> !thread.ended() && thread.state() != Thread.State.NEW)
        .count();
    return new Snapshot(states, (int) alive, true, backlogs, gaps);
  }

  /** Returns a snapshot that lists only some of {@code threadCount} threads, or lacks stacks. */
  public Snapshot buildPartial(int threadCount) {
    return new Snapshot(states(), threadCount, false, backlogs, gaps);
  }

  private List<ThreadState> states() {
    if (threads.isEmpty()) {
      return List.of();
    }
    ClassInitialisers.mark(threads);
    TakenAt better = takenAt;
    if (better != null) {
      threads.forEach(thread -> thread.correctSites(better));
    }
    return threads.stream().map(ThreadBuilder::build).toList();
  }
}
