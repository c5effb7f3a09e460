package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.jdk.ThreadIds;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Source;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.internal.Text;
import java.lang.management.LockInfo;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/*
 * Overview. A snapshot is taken in steps of rising cost, and each step sees only the threads that
 * the one before could not dismiss.
 *
 * 1. Triage dismisses whoever sleeps, is parked on what has no owner, or has not run since it was
 *    last found harmless.
 * 2. The sources add what they know.
 * 3. A ThreadInfo without a stack, which stops nobody, gives each remaining thread's blocker, its
 *    owner, and counters that tell whether the thread has moved. Owners are followed to the end.
 *    If neither these nor the sources say anything new, Repeats gives the last snapshot again.
 * 4. StackReader stops the JVM for those that have not moved, once for each wait.
 * 5. Only a dump explains a thread that is halted inside the JVM, or an owner that is virtual.
 *
 * Step 3 comes after the sources, so that a thread which it finds unmoved was also unmoved while
 * they read its holds. The snapshot is not atomic; the tracker makes up for that by confirming.
 */
public final class Sampler {
  private final List<Source> sources;
  private final Set<Long> kept = new HashSet<>();
  private final PlatformThreads platform = new PlatformThreads();
  private final Triage triage = new Triage();
  private final StackReader stacks = new StackReader();
  private final ClassWaits classWaits = new ClassWaits();
  private final DumpedVirtualThreads dumped = new DumpedVirtualThreads();
  private final Repeats repeats = new Repeats(platform);

  public Sampler(List<Source> sources) {
    this.sources = List.copyOf(sources);
  }

  /** Takes a snapshot of every thread if {@code complete}, or else of those that matter. */
  public Snapshot take(boolean complete) {
    Thread[] all = platform.roster.refresh();
    List<Thread> threads = Arrays.asList(all);
    triage.sort(all);
    SnapshotBuilder snapshot = new SnapshotBuilder(complete);
    snapshot.census(triage.parked(), platform.roster.mayHaveVirtualThreads());
    for (Source source : sources) {
      source.addTo(snapshot, threads);
    }

    long[] ids =
        complete ? threads.stream().mapToLong(ThreadIds::of).toArray() : triage.select(kept);
    Map<Long, Glance> glances = new LinkedHashMap<>();
    for (Glance glance : platform.glance(ids)) {
      glances.put(glance.id(), glance);
    }
    Snapshot result;
    if (complete
        || snapshot.mayHaveVirtualThreads()
        || (glances.isEmpty() && snapshot.threads().isEmpty())) {
      repeats.forget();
      result = finish(snapshot, glances, all.length);
    } else {
      result = repeatOrFinish(snapshot, glances, all.length);
    }
    keepThoseThatMatter(snapshot, glances);
    platform.remember(glances);
    return result;
  }

  private Snapshot repeatOrFinish(SnapshotBuilder snapshot, Map<Long, Glance> glances, int count) {
    Snapshot stated = snapshot.buildPartial(count);
    Snapshot result = repeats.again(stated, glances, this::waitsForOwner);
    if (result == null) {
      result = finish(snapshot, glances, count);
      repeats.note(stated, glances, result);
    }
    return result;
  }

  private Snapshot finish(SnapshotBuilder snapshot, Map<Long, Glance> glances, int count) {
    boolean complete = snapshot.wantsEveryThread();
    for (Glance glance : glances.values()) {
      if (complete || waitsForOwner(glance)) {
        snapshot.thread(glance.id(), glance.info().getThreadName());
      }
    }
    if (snapshot.threads().isEmpty()) {
      stacks.forget();
    } else {
      followOwners(snapshot, glances, 0);
      stacks.fill(snapshot, glances);
      explainHalted(snapshot, glances);
    }
    if (snapshot.mayHaveVirtualThreads() && snapshot.unlistedVirtualThreads() < 0) {
      addVirtualThreads(snapshot, glances);
    }
    int unlisted = snapshot.unlistedVirtualThreads();
    if (complete && (unlisted == 0 || !snapshot.mayHaveVirtualThreads())) {
      return snapshot.build();
    }
    return snapshot.buildPartial(
        complete ? snapshot.threads().size() + Math.max(unlisted, 0) : count);
  }

  /** A thread that seems to run for ever, with none of the application's code, is the JVM's own. */
  private void keepThoseThatMatter(SnapshotBuilder snapshot, Map<Long, Glance> glances) {
    kept.clear();
    for (Glance glance : glances.values()) {
      ThreadBuilder entry = snapshot.find(glance.id());
      boolean matters = glance.isHaltedInJvm()
          ? entry != null && Stacks.runsApplicationCode(entry.stack())
          : glance.runsInJvm() || waitsForOwner(glance);
      if (matters) {
        kept.add(glance.id());
      }
    }
  }

  private void explainHalted(SnapshotBuilder snapshot, Map<Long, Glance> glances) {
    int described = snapshot.threads().size();
    List<Glance> halted = halted(snapshot, glances);
    List<ThreadBuilder> initialisers =
        classWaits.addTo(snapshot, halted, snapshot.wantsEveryThread());
    followOwners(snapshot, glances, described);
    stacks.read(initialisers, glances, 0);
  }

  private void addVirtualThreads(SnapshotBuilder snapshot, Map<Long, Glance> glances) {
    int described = snapshot.threads().size();
    boolean pointedTo = snapshot.wantsEveryThread()
        || (described > 0
            && (!halted(snapshot, glances).isEmpty()
                || waitsForUnseen(snapshot, glances)
                || isVirtualHolderBlocked(snapshot)));
    dumped.addTo(snapshot, platform, pointedTo);
    followOwners(snapshot, glances, described);
  }

  /**
   * Returns who is stopped inside the JVM for no known reason, apart from the JVM's own threads.
   */
  private static List<Glance> halted(SnapshotBuilder snapshot, Map<Long, Glance> glances) {
    List<Glance> halted = new ArrayList<>();
    for (ThreadBuilder thread : snapshot.threads()) {
      Glance glance = glances.get(thread.id());
      if (glance != null
          && glance.isHaltedInJvm()
          && thread.statedWait() == null
          && Stacks.runsApplicationCode(thread.stack())) {
        halted.add(glance);
      }
    }
    return halted;
  }

  /** An owner that is no platform thread is virtual, or has ended. */
  private static boolean waitsForUnseen(SnapshotBuilder snapshot, Map<Long, Glance> glances) {
    return glances.values().stream().filter(Glance::unmoved).anyMatch(glance -> {
      ThreadBuilder owner = snapshot.find(glance.ownerId());
      return glance.blocker() != null && owner != null && owner.state() == Thread.State.NEW;
    });
  }

  /** A virtual thread has a stack here only if it, or one that wants its lock, has not moved. */
  private boolean isVirtualHolderBlocked(SnapshotBuilder snapshot) {
    return snapshot.threads().stream()
        .anyMatch(thread -> thread.state() == Thread.State.BLOCKED
            && !thread.stack().isEmpty()
            && !platform.contains(thread.id()));
  }

  private boolean waitsForOwner(Glance glance) {
    ThreadInfo info = glance.info();
    LockInfo lock = glance.blocker();
    if (lock == null) {
      return info.getThreadState() == Thread.State.BLOCKED || glance.isHaltedInJvm();
    }
    ResourceType type = Waits.parkedOn(lock.getClassName());
    return info.getThreadState() == Thread.State.BLOCKED
        || glance.ownerId() > 0
        || type == ResourceType.LOCK
        || type == ResourceType.STAMP
        || platform.roster.withIdentity(lock) != null;
  }

  /** Describes every thread of the snapshot, which grows meanwhile by those that they wait for. */
  private void followOwners(SnapshotBuilder snapshot, Map<Long, Glance> glances, int from) {
    List<ThreadBuilder> all = snapshot.threads();
    for (int done = from; done < all.size(); ) {
      List<ThreadBuilder> round = new ArrayList<>(all.subList(done, all.size()));
      done = all.size();
      long[] unseen = round.stream()
          .mapToLong(ThreadBuilder::id)
          .filter(id -> !glances.containsKey(id) && platform.contains(id))
          .toArray();
      platform.glance(unseen).forEach(glance -> glances.put(glance.id(), glance));
      for (ThreadBuilder thread : round) {
        Glance glance = glances.get(thread.id());
        if (glance != null) {
          describe(snapshot, thread, glance);
        } else {
          platform.describeUnlisted(thread);
        }
      }
    }
  }

  private void describe(SnapshotBuilder snapshot, ThreadBuilder thread, Glance glance) {
    ThreadInfo info = glance.info();
    Wait stated = thread.statedWait();
    boolean atMonitor = stated != null && stated.resource().type() == ResourceType.MONITOR;
    if (atMonitor && info.getThreadState() == Thread.State.RUNNABLE) {
      // The owner is an unmounted virtual thread, and the waiter wakes now and then to spin.
      thread.state(Thread.State.BLOCKED).progress(info.getBlockedCount());
      return;
    }
    thread.state(info.getThreadState()).progress(glance.progress());
    if (glance.isCarrying()) {
      // On JDK 21 the monitors of a virtual thread are reported as its carrier's.
      Resource carried = new Resource(
          ResourceType.FUTURE, "carried by " + glance.id(), "the virtual thread that it carries");
      thread.waits(new Wait(carried, false));
      snapshot.thread(glance.ownerId(), info.getLockOwnerName()).holds(new Hold(carried));
    }
    LockInfo lock = glance.blocker();
    if (lock == null) {
      return;
    }
    String key = lock.toString();
    thread.stoppedAt(lock.getClassName(), key);
    if (stated != null) {
      if (info.getThreadState() != Thread.State.BLOCKED) {
        return;
      }
      // Whatever a source saw it begin, it is at a monitor now.
      thread.waits(new Wait(Resource.of(ResourceType.MONITOR, lock.getClassName(), key), false));
    }
    Thread joined = platform.roster.withIdentity(lock);
    if (joined != null) {
      snapshot
          .thread(joined)
          .holds(new Hold(Waits.endOf(key, "the end of " + Text.quoted(joined.getName()))));
    }
    if (glance.ownerId() > 0) {
      boolean parked = platform.isParked(glance.id());
      Resource resource =
          Resource.of(parked ? ResourceType.LOCK : ResourceType.MONITOR, lock.getClassName(), key);
      snapshot.thread(glance.ownerId(), info.getLockOwnerName()).holds(new Hold(resource));
      if (parked && Waits.parkedOn(lock.getClassName()) != ResourceType.LOCK) {
        thread.waits(new Wait(resource, info.getThreadState() == Thread.State.TIMED_WAITING));
      }
    }
  }
}
