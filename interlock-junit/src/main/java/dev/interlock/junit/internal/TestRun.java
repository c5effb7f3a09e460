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
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * All that belongs to one test, from before its instance is made until after it is destroyed. JUnit
 * can be told not to close an {@code AutoCloseable} in its store, but always closes the older type.
 */
@SuppressWarnings("deprecation")
final class TestRun implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  final Settings settings;
  final SeenFindings findings = new SeenFindings();
  final Scope scope;
  final TestThread thread;

  private final List<Registration> registrations = new ArrayList<>();
  private final List<String> idleArmings = new ArrayList<>();

  /** JUnit's thread may still hold what an earlier test left. */
  private final long junitsThreadId = Thread.currentThread().getId();

  private final int heldBefore = LockInspector.heldLocks().size();
  private boolean finished;

  /** Begins the test on JUnit's thread, which must also close it. */
  TestRun(String name, Settings settings) {
    PointsOn.require();
    scope = Scope.open(!settings.ownThreads());
    this.settings = settings;
    thread = new TestThread(name, settings, scope);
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
   * Throws {@link AssertionError} if the test has earned a failure by the end of its tear-down.
   *
   * @param completed whether its methods all returned; if not, what it left undone is no news
   */
  void finish(boolean completed) {
    finished = true;
    if (completed) {
      noteAbandonedLocks(thread);
    }
    disarm();
    List<String> failures = findings.takeUnexpected();
    if (completed) {
      failures.addAll(idleArmings);
      failures.addAll(findings.unmet());
    }
    failIfAny(failures);
  }

  static void failIfAny(List<String> failures) {
    if (!failures.isEmpty()) {
      throw new AssertionError(String.join("\n", failures));
    }
  }

  /** Adds a finding for each lock that the steps of {@code used} have taken and still hold. */
  void noteAbandonedLocks(TestThread used) {
    for (ThreadLocks locks : LockInspector.threads()) {
      if (used.hasUsed(locks.id())) {
        locks.holds().stream()
            .skip(locks.id() == junitsThreadId ? heldBefore : 0)
            .forEach(held -> findings.add(abandoned(locks, held)));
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

  /**
   * Ends the test. What other extensions did after its tear-down, such as AutoClose, counts too.
   */
  @Override
  public void close() {
    thread.close();
    scope.close();
    registrations.forEach(Registration::close);
    if (finished) {
      failIfAny(findings.takeUnexpected());
    }
  }
}
