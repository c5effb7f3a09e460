package dev.interlock.explore.internal.report;

import dev.interlock.explore.internal.run.Actor;
import dev.interlock.explore.internal.run.Failure;
import dev.interlock.explore.internal.run.Pass;
import dev.interlock.explore.internal.run.Runner;
import dev.interlock.explore.internal.run.Step;
import dev.interlock.explore.internal.run.Trace;
import dev.interlock.explore.internal.search.Scripted;
import dev.interlock.explore.internal.search.Scripted.Move;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Each pass of a point that does not resume in the very next step gets a gate. Gates cannot say everything: a
 * switch at a lock, or between two tasks of one executor, has no point, and a released task joins the back of its
 * queue. So the script is tried, with stand-ins for the gates, and offered only if it fails in the same way.
 */
/** Writes a regression test that pins a failing schedule with gates. */
public final class PinnedSource {
  private static final int MAX_GATES = 4;
  private static final int MAX_MOVES = 24;

  private final List<Held> gates = new ArrayList<>();
  private final List<Move> moves = new ArrayList<>();
  private final List<String> script = new ArrayList<>();

  private record Held(Pass pass, int nth, String variable, CompletableFuture<Void> released) {}

  private PinnedSource() {}

  /** Returns the test's source, or null if gates cannot bring the failure about. */
  public static @Nullable String of(Trace trace, Failure failure, Runner runner) {
    PinnedSource test = new PinnedSource();
    test.findGates(trace);
    if (!trace.faults().isEmpty() || test.gates.isEmpty() || test.gates.size() > MAX_GATES) {
      return null;
    }
    test.writeScript(trace.steps(), trace.deviatingSteps());
    runner.neverRestart();
    if (test.moves.size() > MAX_MOVES
        || !failure.isSameAs(runner.runOnce(test.new Rehearsal(), false).failure())) {
      return null;
    }
    return test.source(Objects.requireNonNullElse(trace.scenarioMethod(), "scenario"));
  }

  private void findGates(Trace trace) {
    Map<String, Integer> passes = new HashMap<>();
    List<Step> steps = trace.steps();
    for (Pass pass : trace.passes()) {
      int nth = passes.merge(pass.point(), 1, Integer::sum);
      int next = pass.stepsBefore();
      if (!pass.isByBody()
          && (next == steps.size() || !steps.get(next).actor().equals(pass.resumer()))) {
        String variable = "gate" + (gates.isEmpty() ? "" : gates.size() + 1);
        gates.add(new Held(pass, nth, variable, new CompletableFuture<>()));
      }
    }
  }

  private void writeScript(List<Step> steps, int deviating) {
    List<Held> holding = new ArrayList<>(gates);
    String lane = null;
    for (int i = 0;
        i < steps.size() && (i < deviating || !holding.isEmpty()) && moves.size() <= MAX_MOVES;
        i++) {
      Actor actor = steps.get(i).actor();
      if (actor.isClock() || steps.get(i).afterQuiet()) {
        moves.add(new Scripted.Wait());
        script.add(".thenWait()");
        lane = null;
      }
      for (Held gate : List.copyOf(holding)) {
        if (gate.pass.stepsBefore() <= i && gate.pass.resumer().equals(actor)) {
          holding.remove(gate);
          release(gate);
          lane = null;
        }
      }
      if (!actor.isClock() && !actor.lane().equals(lane)) {
        lane = actor.lane();
        add(new Scripted.RunLane(lane), literal(lane));
      }
    }
    holding.forEach(this::release);
  }

  private void release(Held gate) {
    add(new Scripted.Act(() -> gate.released.complete(null)), gate.variable + "::open");
  }

  private void add(Move move, String argument) {
    moves.add(move);
    script.add(".then(" + argument + ")");
  }

  private String source(String scenario) {
    List<String> resources = gates.stream()
        .map(gate -> "Gate " + gate.variable + " = Gate.at(" + literal(gate.pass.point())
            + ").onlyPass(" + gate.nth + ").arm()")
        .toList();
    return """
        @Test
        void %sPinned() {
          try (%s) {
            Script script = Script.start()%s;
            Explorer.create().pin(script, run -> %s(run));
          }
        }""".formatted(
            scenario, String.join(";\n      ", resources), String.join("", script), scenario);
  }

  private static String literal(String text) {
    StringBuilder out = new StringBuilder("\"");
    text.chars().forEach(c -> out.append(escaped((char) c)));
    return out.append('"').toString();
  }

  private static String escaped(char c) {
    if (c == '"' || c == '\\') {
      return "\\" + c;
    }
    // The compiler reads a Unicode escape of a line end as a line end.
    return c < ' '
        ? "\\%03o".formatted((int) c)
        : c > '~' ? "\\u%04x".formatted((int) c) : String.valueOf(c);
  }

  /**
   * Plays the script with no real gate, which could catch the tasks of a test running alongside.
   */
  private final class Rehearsal extends Scripted {
    private final Map<String, Integer> passes = new HashMap<>();

    Rehearsal() {
      super(PinnedSource.this.moves);
    }

    @Override
    public @Nullable CompletableFuture<Void> trap(String point) {
      int nth = passes.merge(point, 1, Integer::sum);
      return gates.stream()
          .filter(
              gate -> gate.nth == nth && gate.pass.point().equals(point) && !gate.released.isDone())
          .map(Held::released)
          .findFirst()
          .orElse(null);
    }
  }
}
