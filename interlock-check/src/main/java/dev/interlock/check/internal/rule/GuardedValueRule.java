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
import dev.interlock.check.internal.program.DeclaredLock;
import dev.interlock.check.internal.program.Guards.Opened;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.rule.Escapes.Escape;
import dev.interlock.finding.Kind;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Checks that a guarded value that can change is not reachable once its lock is released. */
final class GuardedValueRule {
  private final Model model;
  private final Verdicts verdicts;
  private final Takes takes;
  private final SafeTypes types;
  private final Escapes escapes;

  GuardedValueRule(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
    takes = new Takes(model);
    types = new SafeTypes(model);
    escapes = new Escapes(model, false);
  }

  void judge() {
    for (Opened guard : model.guards().opened()) {
      if (guard.take().site().method().owner().isChecked()) {
        judge(guard);
      }
    }
    for (Method method : model.program().checkedMethods()) {
      for (Step step : method.steps()) {
        if (step.isCall()
            && Api.form(step.member()) == Api.Form.LAMBDA
            && !Api.isImplementation(method.owner().name())
            && step.last() instanceof Made function) {
          judge(step, function);
        }
      }
    }
  }

  private void judge(Opened guard) {
    List<Step> steps = guard.take().site().method().steps();
    // A value that has been replaced is no longer guarded.
    if (steps.stream().anyMatch(step -> isCall(step, "set", guard))) {
      return;
    }
    for (Step get : steps) {
      if (yieldsValue(get, guard) && canChange(guard.take(), typeOf(get, guard))) {
        if (leaves(guard, get)) {
          return;
        }
      } else if (mapsToValue(get, guard) && canChange(guard.take(), Jdk.OBJECT)) {
        judgeMapped(guard, get);
      }
    }
  }

  /** Reports the first way in which the result of {@code get} outlives the guard. */
  private boolean leaves(Opened guard, Step get) {
    Method method = get.site().method();
    Value value = model.paths().plain(get.result());
    Predicate<Value> isDirect = other -> model.paths().plain(other).equals(value);
    Holders holders = new Holders(model, method, isDirect);
    Predicate<Value> isValue = isDirect.or(holders::yields);
    Escape escape = escapes.in(method, isValue);
    if (escape != null) {
      report(guard.take(), wording(escape.way()), escape.sites());
      return true;
    }
    for (Step use : method.steps()) {
      if (holders.leaveAt(use) && use.isFieldStore()) {
        report(guard.take(), wording(Escapes.Way.STORED), List.of(use.site()));
        return true;
      }
      if (guard.span().isFreeAt(use)
          && (use.operands().stream().anyMatch(isValue)
              || holders.leaveAt(use)
              || escapes.returnsInside(use, isValue))) {
        report(guard.take(), afterRelease(use), List.of(use.site()));
        return true;
      }
    }
    return false;
  }

  private static String afterRelease(Step use) {
    return use.opcode() == Opcodes.ARETURN ? "is returned" : "is used after the release";
  }

  /**
   * Returns whether a step maps an optional guard to its value, as {@code map(Guard::get)} does.
   */
  private boolean mapsToValue(Step step, Opened guard) {
    if (!step.member().is("java/util/Optional", "map")
        || !guard.isExactly(step.operands().get(0))
        || !(step.last() instanceof Made function)) {
      return false;
    }
    Method body = function.how() == How.LAMBDA ? model.program().resolve(function.member()) : null;
    return function.member().is(Api.GUARD, "get")
        || (body != null
            && parameterWhoseValueIsReturnedBy(body) == function.arguments().size());
  }

  /** Unless the function has closed the guard, the value may be used until the method does. */
  private void judgeMapped(Opened guard, Step map) {
    List<Step> steps = map.site().method().steps();
    boolean closedInside = model.guards().closesIfPresent(map);
    if (!closedInside && steps.stream().noneMatch(step -> model.guards().closes(step, guard::is))) {
      return; // That the guard stays open is the fault to report.
    }
    Predicate<Value> isValue = value -> value.comesFrom(map.site())
        || (value instanceof Made made
            && Jdk.unwraps(made.member())
            && made.arguments().get(0).comesFrom(map.site()));
    for (Step use : steps) {
      boolean handsOut =
          (use.opcode() == Opcodes.ARETURN || use.isFieldStore()) && isValue.test(use.last());
      if (handsOut
          || (closedInside
              && !Jdk.isHarmless(use.member())
              && use.operands().stream().anyMatch(isValue))) {
        report(
            guard.take(),
            use.isFieldStore() ? wording(Escapes.Way.STORED) : afterRelease(use),
            List.of(use.site()));
        return;
      }
    }
  }

  /** Returns whether a step gets the guard's value, itself or by a helper that leaves it there. */
  private boolean yieldsValue(Step step, Opened guard) {
    if (!step.isCall() || step.operands().stream().noneMatch(guard::isExactly)) {
      return false;
    }
    Method helper = model.guards().callee(step);
    if (helper == null) {
      return step.member().is(Api.GUARD, "get");
    }
    int given = parameterWhoseValueIsReturnedBy(helper);
    return given >= 0 && guard.isExactly(step.operands().get(given));
  }

  /** Returns the index of the guard whose value a method returns and leaves in place, or -1. */
  private int parameterWhoseValueIsReturnedBy(Method helper) {
    return model.paths().result(helper) instanceof Made get
            && get.member().is(Api.GUARD, "get")
            && get.arguments().get(0) instanceof Parameter given
            && get.site().method() == helper
            && helper.steps().stream().noneMatch(inner -> inner.member().is(Api.GUARD, "set"))
        ? given.index()
        : -1;
  }

  private static String typeOf(Step get, Opened guard) {
    String declared = get.member().type();
    return declared.equals(Jdk.OBJECT) ? guard.flow().castOf(get) : declared;
  }

  private static boolean isCall(Step step, String name, Opened guard) {
    return step.isCall()
        && step.member().is(Api.GUARD, name)
        && guard.is(step.operands().get(0));
  }

  private void judge(Step take, Made function) {
    boolean returns = take.member().name().startsWith("with") && isResultUsed(take);
    if (function.member().is("java/util/function/Function", "identity")
        || (function.how() == How.LAMBDA
            && function.arguments().isEmpty()
            && Jdk.isView(function.member()))) {
      if (returns && canChange(take, Jdk.OBJECT)) {
        report(take, "is returned", List.of());
      }
      return;
    }
    if (function.how() == How.LAMBDA
        && function.arguments().size() == 1
        && Jdk.addsElement(function.member())) {
      if (canChange(take, Jdk.OBJECT)) {
        report(take, wording(Escapes.Way.STORED), List.of());
      }
      return;
    }
    Method body = function.how() == How.LAMBDA
        ? model
            .program()
            .onlyTarget(
                function.opcode(), function.member(), take.site().method().owner())
        : null;
    int index = function.arguments().size();
    if (body == null
        || body.isInitialiser()
        || (index == 0 && !body.isStatic())
        || index >= Type.getArgumentCount(body.member().descriptor()) + (body.isStatic() ? 0 : 1)) {
      return;
    }
    Parameter value = new Parameter(body, index);
    if (!canChange(take, value.type())) {
      return;
    }
    Escape escape = escapes.of(value);
    if (escape != null) {
      report(take, wording(escape.way()), escape.sites());
    } else if (returns) {
      Predicate<Value> isValue = other -> model.paths().plain(other).equals(value);
      Holders holders = new Holders(model, body, isValue);
      body.steps().stream()
          .filter(step -> (step.opcode() == Opcodes.ARETURN
                  && (isValue.test(step.last())
                      || holders.yields(step.last())
                      || holders.leaveAt(step)))
              || escapes.returnsInside(step, isValue))
          .findFirst()
          .ifPresent(step -> report(take, "is returned", List.of(step.site())));
    }
  }

  /** A lambda may return its argument only because {@code with} wants some result. */
  private static boolean isResultUsed(Step call) {
    return call.site().method().steps().stream()
        .anyMatch(step ->
            step.operands().stream().anyMatch(value -> value.root().comesFrom(call.site())));
  }

  private boolean canChange(Step acquisition, String castType) {
    Take take = takes.of(acquisition);
    if (take != null && take.id() instanceof DeclaredLock lock) {
      return !lock.valueType().equals(DeclaredLock.UNMODIFIABLE)
          && !types.isSafe(castType)
          && !types.isSafe(lock.valueType());
    }
    return !castType.equals(Jdk.OBJECT) && !types.isSafe(castType);
  }

  private static String wording(Escapes.Way way) {
    return switch (way) {
      case STORED -> "is stored outside it";
      case WRAPPED -> "is returned inside a lambda";
      case DEFERRED -> "is captured by a task or a continuation";
    };
  }

  private void report(Step acquisition, String how, List<Site> where) {
    Take take = takes.of(acquisition);
    verdicts.report(
        Kind.GUARD_SCOPE,
        "The value of " + (take == null ? "a lock" : take.label()) + " escapes its lock in "
            + Verdicts.method(acquisition.site()) + ": it " + how + ".",
        "Finish with the value while the lock is held, or hand out a copy.",
        Stream.concat(where.stream(), Stream.of(acquisition.site())).toList());
  }
}
