package dev.interlock.junit.internal;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Registration;
import dev.interlock.internal.Text;
import dev.interlock.internal.finding.FindingStore;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.Strictness;
import dev.interlock.internal.lock.ThreadLocks;
import dev.interlock.internal.point.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All that belongs to one test, from before its instance is made until after its last method. */
final class TestRun implements AutoCloseable {
  final SeenFindings findings = new SeenFindings();
  final Scope scope;
  final TestThread thread;

  private final List<Registration> registrations = new ArrayList<>();
  private final List<String> idleArmings = new ArrayList<>();

  /** Begins the test on JUnit's thread, which must also close it. */
  TestRun(String name, Settings settings) {
    PointsOn.require();
    scope = Scope.open(!settings.ownThreads());
    thread = new TestThread(name, settings.deadline(), scope);
    registrations.add(scope.enter());
    registrations.add(Strictness.open(() -> Scope.current() == scope));
    registrations.add(FindingStore.observe(this::observe));
  }

  // A finding on a thread that is nobody's fails every running test rather than none.
  private void observe(Finding finding) {
    Scope source = Scope.current();
    if (source == scope || source == null) {
      findings.add(finding);
    }
  }

  /** Lets every task go, so that tear-down cannot wait for one that is parked. */
  void disarm() {
    idleArmings.addAll(scope.disarmAll());
  }

  /**
   * Ends the test, and throws {@link AssertionError} if it has earned a failure.
   *
   * @param completed whether its methods all returned; if not, what it left undone is no news
   */
  void finish(boolean completed) {
    if (completed) {
      noteAbandonedLocks();
    }
    close();
    List<String> failures = new ArrayList<>(findings.unexpected());
    if (completed) {
      failures.addAll(idleArmings);
      failures.addAll(findings.unmet());
    }
    if (!failures.isEmpty()) {
      throw new AssertionError(String.join("\n", failures));
    }
  }

  private void noteAbandonedLocks() {
    for (ThreadLocks locks : LockInspector.threads()) {
      if (locks.thread() == thread.thread()) {
        locks.holds().forEach(held -> findings.add(abandoned(locks, held)));
      }
    }
  }

  private static Finding abandoned(ThreadLocks locks, ThreadLocks.Held held) {
    String lock = Text.quoted(held.lock());
    Participant holder = new Participant(
        locks.name(),
        locks.id(),
        List.of(new Participant.Held(lock, held.site())),
        null,
        List.of());
    return new Finding(
        Kind.ABANDONED_LOCK,
        Status.OCCURRED,
        "The test ended while it held " + lock + ".",
        "Take the lock in a try-with-resources statement.",
        List.of(holder),
        Stream.ofNullable(held.site()).toList());
  }

  @Override
  public void close() {
    thread.close();
    idleArmings.addAll(scope.close());
    registrations.forEach(Registration::close);
    registrations.clear();
  }
}
