package dev.interlock.internal.lock;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Participant.Held;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import dev.interlock.internal.finding.FindingStore;
import dev.interlock.internal.finding.FindingText;
import dev.interlock.internal.lock.WaitCycles.Wait;
import dev.interlock.lock.DeadlockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Words and reports the faults that locks find, apart from {@linkplain OrderFaults those of order}.
 */
final class LockFaults {
  private static final int FRAMES_IN_MESSAGE = 6;

  private LockFaults() {}

  static DeadlockException reentry(Holder me, Hold held, LockClass wanted) {
    boolean upgrade = held.type().isShared() && !wanted.isShared();
    Finding finding = aboutCaller(
        Kind.REENTRY,
        me,
        List.of(held),
        wanted,
        upgrade
            ? "The write lock of " + wanted
                + " is wanted by a thread that holds its read lock, and would wait for itself forever."
            : wanted
                + " is taken again by the thread that holds it, which would wait for itself forever.",
        upgrade
            ? "Release the read lock first and check again under the write lock, or take the write lock from the start."
            : "Pass the guarded value to the inner method instead of locking there, or release the lock before the call.");
    FindingStore.report(finding);
    return new DeadlockException(message(finding));
  }

  /**
   * The calling thread is first in {@code cycle}, and still holds its locks, so the others stand
   * still.
   */
  static DeadlockException deadlock(List<Wait> cycle) {
    List<Participant> threads = new ArrayList<>();
    List<String> steps = new ArrayList<>();
    for (int i = 0; i < cycle.size(); i++) {
      Wait wait = cycle.get(i);
      Wait next = cycle.get((i + 1) % cycle.size());
      Participant thread = participant(wait.holder, wait.holder.allHolds(), wait.wanted);
      List<Held> holds =
          Stream.concat(thread.holds().stream(), wait.queuePlace().stream()).toList();
      threads.add(
          new Participant(thread.name(), thread.id(), holds, thread.wants(), thread.stack()));
      steps.add(Text.quoted(thread.name()) + " waits for " + wait.wanted
          + (next.queuePlace().isEmpty() ? ", held by " : ", behind the writer ")
          + Text.quoted(next.holder.name()));
    }
    List<Location> locations =
        threads.stream().flatMap(thread -> thread.stack().stream().limit(1)).toList();
    Finding finding = new Finding(
        Kind.DEADLOCK,
        Status.OCCURRED,
        String.join("; ", steps) + ". " + Text.quoted(threads.get(0).name())
            + " gets a DeadlockException.",
        "Take these locks in one order everywhere, and declare it with LockOrder.",
        threads,
        locations);
    // Each one costs a thread its work, and has threads and stacks of its own.
    FindingStore.reportLoudly(
        List.of(
            Set.copyOf(locations),
            cycle.stream().map(wait -> wait.wanted).collect(Collectors.toSet())),
        finding);
    return new DeadlockException(message(finding));
  }

  static void lockOnLoop(Holder me, String loop, LockClass wanted) {
    FindingStore.report(
        Kind.BLOCKED_LOOP,
        List.of(Sites.current(), wanted),
        () -> aboutCaller(
            Kind.BLOCKED_LOOP,
            me,
            List.of(),
            wanted,
            "Event loop " + Text.quoted(loop) + " takes " + wanted
                + ", which is not declared brief. All its other work waits meanwhile.",
            "Move the call to Offload, or declare the lock LockOption.BRIEF if nobody ever blocks or works long under it."));
  }

  static void taskEndedHolding(Holder me, String executor, List<Hold> holds) {
    List<Location> sites =
        holds.stream().map(Hold::likelySite).filter(Objects::nonNull).toList();
    FindingStore.report(new Finding(
        Kind.ABANDONED_LOCK,
        Status.OCCURRED,
        "A task on " + Text.quoted(executor) + " ended while it held " + names(holds) + ".",
        "Release each lock in the task that took it, with try-with-resources.",
        List.of(new Participant(me.name(), me.threadId, held(holds), null, List.of())),
        sites));
  }

  static IllegalStateException heldAtPoint(Holder me, String point) {
    List<Hold> holds = me.allHolds();
    Finding finding = aboutCaller(
        Kind.HELD_ACROSS_ASYNC,
        me,
        holds,
        null,
        "Point " + Text.quoted(point) + " is reached while holding " + names(holds) + ".",
        "Release the lock before the point, and take it again afterwards.");
    FindingStore.report(finding);
    return new IllegalStateException(message(finding));
  }

  /** Returns the caller's site, and then where each of {@code holds} was taken. */
  static List<Location> sites(List<Hold> holds) {
    return Stream.concat(
            Stream.of(Sites.current()),
            holds.stream().map(Hold::likelySite).filter(Objects::nonNull))
        .toList();
  }

  static List<Location> stack(Holder holder, int maxFrames) {
    Thread thread = holder.get();
    return thread == null
        ? List.of()
        : List.copyOf(Sites.stack(thread).stream().limit(maxFrames).toList());
  }

  static Participant participant(Holder holder, List<Hold> holds, @Nullable LockClass wanted) {
    return participant(holder, holds, wanted, stack(holder, Integer.MAX_VALUE));
  }

  static Participant participant(
      Holder holder, List<Hold> holds, @Nullable LockClass wanted, List<Location> stack) {
    return new Participant(
        holder.name(),
        holder.threadId,
        held(holds),
        wanted == null ? null : "lock " + wanted,
        stack);
  }

  static String message(Finding finding) {
    return FindingText.of(finding, FRAMES_IN_MESSAGE);
  }

  private static Finding aboutCaller(
      Kind kind,
      Holder me,
      List<Hold> holds,
      @Nullable LockClass wanted,
      String summary,
      String advice) {
    return new Finding(
        kind,
        Status.OCCURRED,
        summary,
        advice,
        List.of(participant(me, holds, wanted)),
        sites(holds));
  }

  private static List<Held> held(List<Hold> holds) {
    return holds.stream()
        .map(hold -> new Held("lock " + hold.type(), hold.likelySite()))
        .toList();
  }

  private static String names(List<Hold> holds) {
    return holds.stream().map(hold -> hold.type().toString()).collect(Collectors.joining(" and "));
  }
}
