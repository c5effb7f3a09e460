package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Parameter;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Takes;
import dev.interlock.check.internal.program.Guards.Opened;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.rule.Escapes.Escape;
import dev.interlock.check.internal.rule.Escapes.Way;
import dev.interlock.finding.Kind;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Checks that each guard is closed on every path, and lives no longer than its block. */
final class GuardRule {
  private static final String USE_TRY =
      "Open the guard in a try-with-resources statement, or use the lock's lambda form.";

  private final Model model;
  private final Verdicts verdicts;
  private final Takes takes;
  private final Escapes escapes;

  GuardRule(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
    takes = new Takes(model);
    escapes = new Escapes(model, true);
  }

  void judge() {
    for (Opened guard : model.guards().opened()) {
      Method method = guard.take().site().method();
      if (method.owner().isChecked() && !escapes(guard) && !isUsedClosed(guard) && !leaks(guard)) {
        noteIdleHold(guard);
      }
    }
  }

  private boolean escapes(Opened guard) {
    Escape escape = escapes.in(guard.take().site().method(), guard::is);
    if (escape == null) {
      return false;
    }
    List<Site> sites = escape.calledAt(guard.take().site()).sites();
    if (escape.way() == Way.DEFERRED) {
      verdicts.report(
          Kind.HELD_ACROSS_ASYNC,
          subject(guard) + " is captured by a task or a continuation, which runs later.",
          "Copy what it needs out of the guard, or let it take the lock itself.",
          sites);
    } else {
      verdicts.report(
          Kind.GUARD_SCOPE,
          subject(guard) + " is stored, so it outlives its block.",
          "Keep the lock instead, and take it where it is needed. " + USE_TRY,
          sites);
    }
    return true;
  }

  private boolean isUsedClosed(Opened guard) {
    for (Step use : uses(guard)) {
      boolean needsOpen = use.opcode() == Opcodes.ARETURN
          ? !Api.isOptionalGuard(use.last())
          : use.member().owner().equals(Api.GUARD) && !Jdk.closes(use.member());
      if (needsOpen && guard.isExactly(use.operands().get(0)) && guard.span().isFreeAt(use)) {
        report(guard, use, " is used after it is closed.");
        return true;
      }
    }
    return false;
  }

  private boolean leaks(Opened guard) {
    List<Step> uses = uses(guard);
    if (!isKnownToOpen(guard) || uses.stream().anyMatch(use -> mayTakeOver(use, guard))) {
      return false;
    }
    Step failing = guard.span().leaksOnThrow();
    if (uses.stream()
        .noneMatch(
            use -> use.opcode() == Opcodes.ARETURN || model.guards().closes(use, guard::is))) {
      report(guard, guard.take(), " is never closed, so the lock stays held.");
    } else if (guard.span().leaksOnReturn()) {
      report(guard, guard.take(), " is not closed on every path.");
    } else if (failing != null) {
      report(guard, failing, " stays open if " + failing.member().label() + " throws.");
    } else {
      return false;
    }
    return true;
  }

  private boolean isKnownToOpen(Opened guard) {
    Method accessor = model.program().resolve(guard.take().member());
    return guard.acquisition() != null
        || (accessor != null && accessor.flow() != null)
        || model.program().implementations(guard.take().member()).stream()
            .anyMatch(method -> method.flow() != null);
  }

  /** Returns whether a step gives the guard to code that may close it out of sight. */
  private boolean mayTakeOver(Step use, Opened guard) {
    if (!use.isCall() || Jdk.isHarmless(use.member()) || model.guards().closes(use, guard::is)) {
      return false;
    }
    if (Api.isOptionalGuard(guard.take().result())
        && use.member().name().matches("ifPresent.*|map")
        && use.operands().size() > 1
        && use.operands().get(1) instanceof Made lambda
        && lambda.how() == How.LAMBDA) {
      if (lambda.member().owner().equals(Api.GUARD)) {
        return Jdk.closes(lambda.member());
      }
      Method body = model.program().resolve(lambda.member());
      return body == null
          || body.steps().isEmpty()
          || body.steps().stream()
              .anyMatch(
                  step -> passesOn(step, new Parameter(body, lambda.arguments().size())));
    }
    return use.member().name().equals("<init>") || model.guards().callee(use) == null;
  }

  private static boolean passesOn(Step step, Parameter guard) {
    return step.operands().contains(guard)
        && (!step.member().owner().equals(Api.GUARD) || Jdk.closes(step.member()));
  }

  private void noteIdleHold(Opened guard) {
    boolean used = false;
    Step idle = null;
    for (Step step : guard.take().site().method().steps()) {
      if (!guard.span().holdsAt(step) || model.guards().closes(step, guard::is)) {
        continue;
      }
      if (step.operands().stream().anyMatch(operand -> derives(operand, guard))) {
        used = true;
        idle = null;
      } else if (used && idle == null && step.isCall() && isWorthANote(step)) {
        idle = step;
      }
    }
    if (idle != null) {
      verdicts.note(
          Kind.GUARD_SCOPE,
          idle.site(),
          "the guard of " + label(guard) + " is still open, after its last use, during "
              + idle.member().label());
    }
  }

  private static boolean isWorthANote(Step call) {
    return !Jdk.isHarmless(call.member())
        && !call.member().name().equals("<init>")
        && !call.member().owner().startsWith("java/lang/String");
  }

  private static boolean derives(Value value, Opened guard) {
    Value root = value.root();
    return guard.is(root)
        || (root instanceof Made made
            && made.arguments().stream().anyMatch(part -> derives(part, guard)));
  }

  private static List<Step> uses(Opened guard) {
    return guard.take().site().method().steps().stream()
        .filter(step -> step.operands().stream().anyMatch(guard::is))
        .toList();
  }

  private void report(Opened guard, Step at, String fault) {
    verdicts.report(
        Kind.GUARD_SCOPE,
        subject(guard) + fault,
        USE_TRY,
        List.of(at.site(), guard.take().site()));
  }

  private String subject(Opened guard) {
    return "The guard of " + label(guard) + " in "
        + Verdicts.method(guard.take().site());
  }

  private String label(Opened guard) {
    Take take = takes.of(guard.take());
    return take == null ? "a lock" : take.label();
  }
}
