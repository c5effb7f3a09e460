package dev.interlock.explore.internal.run;

import dev.interlock.explore.Scenario;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.internal.Registration;
import dev.interlock.internal.finding.FindingStore;
import dev.interlock.internal.finding.FindingText;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a scenario as often as it is asked to. The runs are on a {@link Crew}, while the calling
 * thread supervises: so a scenario that hangs never hangs its test.
 */
public final class Runner implements AutoCloseable {
  private static final int FINDING_FRAMES = 3;

  final Rules rules;
  final AsyncStages stages = new AsyncStages();
  final Set<String> failpointsReached = new HashSet<>();

  /** False once a task has been seen to wait for something that only the body could bring about. */
  boolean driverMayHost = true;

  private final Scenario scenario;
  private final Registration findings;
  private volatile @Nullable Crew crew;
  private volatile Runnable job = () -> {};
  private volatile @Nullable Failure escape;
  private volatile boolean closed;

  /** Creates a runner, which must be closed. */
  public Runner(Scenario scenario, Rules rules) {
    if (Carrier.current() != null) {
      throw new IllegalStateException("An exploration cannot be started from inside another");
    }
    this.scenario = scenario;
    this.rules = rules;
    this.findings = FindingStore.observe(this::found);
  }

  /** Makes sure that no run is begun twice, for a chooser that acts on the world. */
  public void neverRestart() {
    driverMayHost = false;
  }

  /** Runs one schedule; if {@code detailed}, it records sites. */
  public Trace runOnce(Chooser chooser, boolean detailed) {

    return supervise(() -> play(chooser, Shard.WHOLE, detailed));
  }

  /**
   * Runs schedules for as long as {@code again} accepts them, on the crew's thread, and returns the
   * last. If that one is {@linkplain Failure.Kind#STUCK stuck}, {@code again} has not seen it.
   */
  public Trace runWhile(Chooser chooser, Shard shard, Predicate<Trace> again) {
    return supervise(() -> {
      Trace trace;
      do {

        trace = play(chooser, shard, false);
      } while (!isCallerDismissed() && again.test(trace));
      return trace;
    });
  }

  /** Returns the first use of a run from outside it, which may come after that run has ended. */
  public @Nullable Failure escape() {
    return escape;
  }

  /** Returns sentences on the stages of futures that were not checked. */
  public List<String> stagesUnchecked() {
    return stages.caveats();
  }

  /** Returns the failpoints that runs have hit, if faults are wanted. */
  public Set<String> failpointsReached() {
    return failpointsReached;
  }

  @Override
  public void close() {
    closed = true;
    findings.close();
    dismissCrew();
  }

  boolean isClosed() {
    return closed;
  }

  void escaped(Failure failure) {
    if (escape == null) {
      escape = failure;
    }
  }

  /**
   * Returns whether the calling thread may act on a run. If it is an outsider, or the run is an
   * earlier one, that is a failure.
   */
  boolean admits(Execution execution, Object used) {
    Carrier caller = Carrier.current();
    if (caller == null) {
      escaped(Escapes.byCaller(used));
      return false;
    }
    Execution current = caller.crew.execution();
    if (current != execution && used instanceof VirtualExecutor) {
      current.fail(new Failure(
          Failure.Kind.NOT_DETERMINISTIC,
          "The test is not deterministic: it uses the executor " + used + " of an earlier run"
              + UserCode.at(UserCode.here()) + "."));
    }
    return current == execution && !execution.isOver();
  }

  private Trace play(Chooser chooser, Shard shard, boolean detailed) {
    Crew mine = Objects.requireNonNull(Carrier.current()).crew;
    while (true) {
      Execution execution = new Execution(this, mine, chooser, shard, detailed);
      mine.begin(execution);
      stages.beginRun();
      execution.play(scenario);
      if (!execution.bodyBuried || mine.isDismissed()) {
        return withEscape(execution.trace);
      }
      driverMayHost = false;
    }
  }

  private Trace withEscape(Trace trace) {
    Failure outside = escape;
    if (outside != null) {
      trace.overrule(outside);
    }
    return trace;
  }

  private Trace supervise(Supplier<Trace> runs) {
    CompletableFuture<Trace> result = new CompletableFuture<>();
    job = () -> {
      try {
        result.complete(runs.get());
      } catch (Throwable thrown) {
        result.completeExceptionally(thrown);
      }
    };
    Crew current = crew;
    if (current == null) {
      current = new Crew(() -> job.run());
      crew = current;
      current.driver.giveTurn();
      current.driver.start();
    } else {
      current.driver.giveTurn();
    }
    Trace trace = new Supervisor(current, rules).watch(result);
    if (current.isDismissed()) {
      crew = null;
      withEscape(trace);
    }
    return trace;
  }

  private void dismissCrew() {
    Crew current = crew;
    if (current != null) {
      current.dismiss();
    }
  }

  private static boolean isCallerDismissed() {
    return Objects.requireNonNull(Carrier.current()).crew.isDismissed();
  }

  private void found(Finding finding) {
    Carrier reporter = Carrier.current();
    if (reporter != null && reporter.crew == crew) {
      reporter
          .crew
          .execution()
          .fail(new Failure(
              finding.kind() == Kind.ORDER_VIOLATION
                  ? Failure.Kind.LOCK_ORDER
                  : Failure.Kind.FINDING,
              FindingText.of(trimmed(finding), FINDING_FRAMES),
              finding.kind().id(),
              null));
    }
  }

  /** Drops the explorer's own frames, which end every stack. */
  private static Finding trimmed(Finding finding) {
    return new Finding(
        finding.kind(),
        finding.status(),
        finding.summary(),
        finding.advice(),
        finding.threads().stream()
            .map(thread -> new Participant(
                thread.name(),
                thread.id(),
                thread.holds(),
                thread.wants(),
                UserCode.only(thread.stack())))
            .toList(),
        finding.locations(),
        finding.bystanders());
  }
}
