package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.internal.jdk.ThreadIds;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.Source;
import dev.interlock.diagnosis.internal.snapshot.ThreadState.LoopTask;
import dev.interlock.diagnosis.internal.track.Hang;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Status;
import dev.interlock.internal.Registration;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.LoopMark;
import dev.interlock.metrics.internal.Level;
import dev.interlock.metrics.internal.Readings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The watched event loops. An executor's own code may block, so probes are queued by other threads
 * than the one that looks, and by one at a time for each group.
 */
final class Loops implements Source {
  private static final int MAX_BLOCKED_SENDERS = 64;

  private static final class Group {
    final long id;
    final List<LoopProbe> members = new CopyOnWriteArrayList<>();
    final AtomicBoolean sending = new AtomicBoolean();

    Group(long id) {
      this.id = id;
    }
  }

  private final Set<Group> groups = ConcurrentHashMap.newKeySet();
  private final AtomicLong ids = new AtomicLong();
  private final ActiveTime time;
  private final Executor senders;
  private final Duration blocked;
  private final Duration unhealthy;

  Loops(Settings settings, ActiveTime time, Crew crew) {
    this.time = time;
    senders = crew.parallel("loop-probe", MAX_BLOCKED_SENDERS);
    blocked = settings.blockedLoop;
    unhealthy = settings.unhealthy;
  }

  Registration add(String name, Executor executor) {
    Group group = new Group(ids.incrementAndGet());
    for (Executor member : LoopMark.members(executor)) {
      group.members.add(new LoopProbe(name, member, time));
    }
    groups.add(group);
    probe(group); // To learn the threads before they can block.
    return () -> groups.remove(group);
  }

  /** Sends a probe to every loop, and returns whether there is any. */
  boolean probe() {
    groups.forEach(this::probe);
    return !groups.isEmpty();
  }

  /** Returns whether every executor has returned from being given its probe. */
  boolean areSent() {
    return groups.stream().noneMatch(group -> group.sending.get());
  }

  private void probe(Group group) {
    if (group.sending.compareAndSet(false, true)) {
      try {
        senders.execute(() -> send(group));
      } catch (RejectedExecutionException allBusy) {
        group.sending.set(false);
      }
    }
  }

  private void send(Group group) {
    try {
      // Not removeIf, which would hold the list's lock while an executor blocks.
      group.members.removeAll(
          group.members.stream().filter(member -> !member.send()).toList());
      if (group.members.isEmpty()) {
        groups.remove(group);
      }
    } catch (VirtualMachineError noRoom) {
      // The next look sends again.
    } finally {
      group.sending.set(false);
    }
  }

  @Override
  public void addTo(SnapshotBuilder snapshot, List<Thread> threads) {
    for (LoopProbe loop : all()) {
      LoopProbe.Due due = loop.due();
      Thread thread = loop.thread();
      if (due != null && thread != null) {
        boolean mayBeMany = loop.isOpaque() && stuckFor(due).compareTo(unhealthy) < 0;
        snapshot.thread(thread).loopTask(new LoopTask(loop.name, due.turn(), mayBeMany));
      }
    }
  }

  /** Returns whether a thread of the finding is a loop that has been stuck for too long. */
  boolean isFatal(Finding finding) {
    for (LoopProbe loop : all()) {
      Thread thread = loop.thread();
      if (thread != null
          && stuckFor(loop.due()).compareTo(unhealthy) >= 0
          && finding.threads().stream().anyMatch(one -> one.id() == ThreadIds.of(thread))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the blocked loops that no snapshot shows, since their thread is not known. */
  List<Trouble> withoutThread() {
    List<Trouble> troubles = new ArrayList<>();
    for (Group group : groups) {
      for (LoopProbe loop : group.members) {
        LoopProbe.Due due = loop.due();
        Duration age = stuckFor(due);
        if (due != null && loop.thread() == null && age.compareTo(blocked) >= 0) {
          String id = "loops " + group.id + " since " + due.since();
          troubles.add(
              new Trouble(new Hang(id, silent(loop.name), age), age.compareTo(unhealthy) >= 0));
          break;
        }
      }
    }
    return troubles;
  }

  void addTo(Readings readings) {
    all().forEach(loop -> readings.atLeast(Level.LOOP_LAG, loop.name, loop.lagNanos() / 1e9));
  }

  private Duration stuckFor(LoopProbe.@Nullable Due due) {
    return due == null ? Duration.ZERO : Duration.ofNanos(time.now() - due.since());
  }

  private List<LoopProbe> all() {
    List<LoopProbe> all = new ArrayList<>();
    groups.forEach(group -> all.addAll(group.members));
    return all;
  }

  private static Finding silent(String loop) {
    return new Finding(
        Kind.BLOCKED_LOOP,
        Status.OCCURRED,
        "Event loop " + Text.quoted(loop) + " does not run its tasks, and its thread is not known.",
        "It was busy before the watchdog could learn its thread, or that thread has ended. Look"
            + " for it among the report's stacks.",
        List.of(),
        List.of());
  }
}
