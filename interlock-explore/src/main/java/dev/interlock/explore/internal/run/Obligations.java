package dev.interlock.explore.internal.run;

import dev.interlock.internal.Scheduler;
import dev.interlock.internal.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** What must have happened by the end of a run, and the words for a run in which it cannot. */
final class Obligations {
  /** What the body waits for in {@code drain}, and at its end. */
  static final Mark GOING_QUIET = new Mark(Mark.Kind.WAIT, "the run to go quiet", null);

  private static final int MAX_LINES = 12;
  private static final int RECENT_STEPS = 100;

  private final Execution execution;
  private final List<Expected> expected = new ArrayList<>();
  private final List<VirtualFuture<?>> failed = new ArrayList<>();

  private record Expected(Mark mark, BooleanSupplier done) {}

  Obligations(Execution execution) {
    this.execution = execution;
  }

  void expect(Mark mark, BooleanSupplier done) {
    expected.add(new Expected(mark, done));
  }

  /** Notes a future that holds an exception, which somebody must look at. */
  void failed(VirtualFuture<?> future) {
    failed.add(future);
  }

  /** After the body, runs whatever is left but for periodic timers that nothing is waiting for. */
  void settle() {
    execution.awaitInBody(
        () -> !execution.time.hasOneShots() && !isAnyWaiting(), GOING_QUIET, Scheduler.FOREVER);
    for (VirtualFuture<?> future : failed) {
      future.reportIfUnseen();
    }
  }

  Failure waitsForever() {
    return new Failure(
        Failure.Kind.WAITS_FOREVER,
        "Nothing can run, so these waits never end (a lost wake-up or a deadlock):" + list(waits()),
        waiters(),
        null);
  }

  Failure neverQuiet() {
    List<Step> steps = execution.trace.steps();
    List<String> lines = new ArrayList<>();
    steps.subList(Math.max(0, steps.size() - RECENT_STEPS), steps.size()).stream()
        .map(step -> step.actor().lane())
        .distinct()
        .forEach(lane -> lines.add(Text.quoted(lane) + " keeps running"));
    execution.time.timers().stream()
        .filter(VirtualTime.Timer::periodic)
        .forEach(timer -> lines.add(Text.quoted(timer.lane()) + " has a periodic timer"
            + UserCode.at(timer.site()) + "; cancel it, or use sleep or await in place of drain"));
    lines.addAll(waits());
    return new Failure(
        Failure.Kind.NEVER_QUIET,
        "The run never goes quiet: it is still busy after " + steps.size() + " steps and "
            + Times.text(Duration.ofNanos(execution.time.now())) + " of virtual time."
            + list(lines));
  }

  /** Words who is waiting for what. */
  private List<String> waits() {
    List<String> lines = waitsOfOthers();
    Mark body = execution.bodyStop;
    if (body != null && !body.equals(GOING_QUIET)) {
      lines.add(0, "the test waits for " + words(body));
    }
    return lines;
  }

  /** Words the waits but for the body's own. */
  List<String> waitsOfOthers() {
    List<String> lines = new ArrayList<>();
    for (Lane lane : execution.agenda.lanes) {
      for (Task task : lane.stopped) {
        if (task.stop != null && !task.canGoOn()) {
          lines.add(Text.quoted(lane.name) + " waits for " + words(task.stop));
        }
      }
    }
    for (Expected future : expected) {
      if (!future.done.getAsBoolean()) {
        lines.add("the test expects " + words(future.mark) + " to complete");
      }
    }
    return lines;
  }

  static String list(List<String> lines) {
    String shown =
        lines.stream().limit(MAX_LINES).map(line -> "\n  " + line).collect(Collectors.joining());
    return lines.size() > MAX_LINES
        ? shown + "\n  and " + (lines.size() - MAX_LINES) + " more"
        : shown;
  }

  private boolean isAnyWaiting() {
    for (Lane lane : execution.agenda.lanes) {
      if (!lane.isIdle()) {
        return true;
      }
    }
    for (Expected future : expected) {
      if (!future.done.getAsBoolean()) {
        return true;
      }
    }
    return false;
  }

  private String waiters() {
    return execution.agenda.lanes.stream()
        .filter(lane -> !lane.isIdle())
        .map(lane -> lane.name)
        .collect(Collectors.joining(","));
  }

  private static String words(Mark mark) {
    return Text.printable(mark.name()) + UserCode.at(mark.site());
  }
}
