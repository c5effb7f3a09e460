package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Errand;
import dev.interlock.diagnosis.internal.graph.Faults;
import dev.interlock.diagnosis.internal.jdk.DiagnosticCommands;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Virtual threads where no agent can list them. They are read from a dump when something points to
 * one, and that dump stands in until the next is due. So that one dump cannot confirm itself, a
 * thread counts as moving until two dumps have agreed on it.
 */
final class DumpedVirtualThreads {
  private static final int MAX_KEPT = SnapshotBuilder.MAX_VIRTUAL;

  private final OwnDump dump = OwnDump.ofAllThreads();
  private final Patrol patrol = new Patrol();
  private final FrozenQueues frozen = new FrozenQueues();
  private boolean showsDeadlock;
  private List<ThreadState> kept = List.of();
  private Set<ThreadState> keptBefore = Set.of();
  private Set<Long> ended = Set.of();

  /** Adds what the dumps show, given whether some other thread points to a virtual one. */
  void addTo(SnapshotBuilder snapshot, PlatformThreads platform, boolean pointedTo) {
    if (!pointedTo && !showsDeadlock) {
      patrol(platform);
    }
    if (pointedTo || showsDeadlock) {
      addDumped(snapshot, platform);
    } else {
      frozen.addTo(snapshot);
    }
    if (DiagnosticCommands.areTooManyToDump()) {
      snapshot.leavesOut(
          "Virtual threads that use no Interlock lock, since there are too many for a thread dump.");
    }
  }

  private void patrol(PlatformThreads platform) {
    Snapshot fresh = patrol.take(platform.roster.carriers());
    if (fresh != null) {
      showsDeadlock = showsDeadlock(fresh, platform);
      frozen.learn(fresh, platform);
    }
    if (patrol.isUpToDate()) {
      frozen.confirm();
    }
  }

  private static boolean showsDeadlock(Snapshot dump, PlatformThreads platform) {
    return Faults.in(dump).stream()
        .filter(fault -> fault.kind() == Kind.DEADLOCK)
        .flatMap(fault -> fault.allStill().stream())
        .anyMatch(thread -> !platform.contains(thread.id()));
  }

  private void addDumped(SnapshotBuilder snapshot, PlatformThreads platform) {

    Snapshot fresh = dump.take(snapshot.wantsEveryThread());
    if (fresh != null) {
      learn(snapshot, platform, fresh);
      frozen.learn(fresh, platform);
      showsDeadlock = showsDeadlock && showsDeadlock(fresh, platform);
    }
    if (kept.size() == MAX_KEPT) {
      snapshot.hasTooManyVirtualThreads();
    }
    for (ThreadState thread : kept) {
      ThreadBuilder entry = snapshot.thread(thread.id(), thread.name());
      describe(entry, thread, platform.contains(thread.id()));
      if (fresh == null && !keptBefore.contains(thread)) {
        entry.progress(System.nanoTime());
      }
    }
    for (ThreadBuilder entry : snapshot.threads()) {
      if (entry.state() == Thread.State.NEW && ended.contains(entry.id())) {
        entry.state(Thread.State.TERMINATED);
      }
    }
  }

  private static void describe(ThreadBuilder entry, ThreadState thread, boolean platform) {
    thread.holds().forEach(entry::holds);
    if (!platform && entry.state() == Thread.State.NEW) {
      entry.state(thread.state()).stack(thread.stack()).progress(thread.progress());
    }
    Wait wait = thread.waiting();
    if (wait != null && entry.statedWait() == null && (!platform || seemsToRun(entry, thread))) {
      entry.waits(wait).state(thread.state());
    }
  }

  /** A platform thread that is blocked by an unmounted virtual one is runnable to ThreadInfo. */
  private static boolean seemsToRun(ThreadBuilder entry, ThreadState dumped) {
    return entry.state() == Thread.State.RUNNABLE && dumped.state() == Thread.State.BLOCKED;
  }

  private void learn(SnapshotBuilder snapshot, PlatformThreads platform, Snapshot fresh) {
    Predicate<ThreadState> unseen = thread -> {
      ThreadBuilder entry = snapshot.find(thread.id());
      if (platform.contains(thread.id())) {
        return entry != null && seemsToRun(entry, thread);
      }
      return entry != null || snapshot.wantsEveryThread() || thread.state() == Thread.State.BLOCKED;
    };
    Set<String> wanted = new HashSet<>();
    for (ThreadState thread : fresh.threads()) {
      Wait wait = thread.waiting();
      if (wait != null && wait.resource().type() == ResourceType.MONITOR && unseen.test(thread)) {
        wanted.add(wait.resource().key());
      }
    }
    keptBefore = Set.copyOf(kept);
    kept = fresh.threads().stream()
        .filter(thread -> !thread.name().equals(Errand.THREAD_NAME))
        .filter(unseen.or(thread -> thread.holds().stream()
            .anyMatch(hold -> wanted.contains(hold.resource().key()))))
        .limit(MAX_KEPT)
        .toList();
    if (!"false".equalsIgnoreCase(System.getProperty("jdk.trackAllThreads"))) {
      Set<Long> alive = fresh.threads().stream().map(ThreadState::id).collect(Collectors.toSet());
      ended = snapshot.threads().stream()
          .map(ThreadBuilder::id)
          .filter(id -> !alive.contains(id))
          .collect(Collectors.toSet());
      snapshot.coversVirtualThreads(kept.size() < MAX_KEPT ? 0 : alive.size() - MAX_KEPT);
    }
  }
}
