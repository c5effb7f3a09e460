package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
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
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Checks that a guarded value that can change is not reachable once its lock is released. */
final class GuardedValueRule {
  private static final int MAX_FIELD_DEPTH = 3;
  private static final List<String> SAFE_PACKAGES =
      List.of("java/time/", "java/math/", "java/util/concurrent/", Api.ROOT + "lock/");
  private static final Set<String> SAFE_CLASSES = Set.of(
      ("java/lang/String java/lang/Boolean java/lang/Character java/lang/Byte java/lang/Short"
              + " java/lang/Integer java/lang/Long java/lang/Float java/lang/Double java/lang/Number"
              + " java/lang/Enum java/lang/Record java/lang/Class java/util/UUID java/util/Locale"
              + " java/util/Optional java/net/URI java/nio/file/Path")
          .split(" "));

  private final Model model;
  private final Verdicts verdicts;
  private final Takes takes;
  private final Escapes escapes;

  GuardedValueRule(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
    takes = new Takes(model);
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
        Value value = model.paths().plain(get.result());
        Predicate<Value> isValue = other -> model.paths().plain(other).equals(value);
        Escape escape = escapes.in(get.site().method(), isValue);
        if (escape != null) {
          report(guard.take(), wording(escape.way()), escape.sites());
          return;
        }
        for (Step use : steps) {
          if (guard.span().isFreeAt(use)
              && (use.operands().stream().anyMatch(isValue)
                  || escapes.returnsInside(use, isValue))) {
            String how =
                use.opcode() == Opcodes.ARETURN ? "is returned" : "is used after the release";
            report(guard.take(), how, List.of(use.site()));
            return;
          }
        }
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
    return model.paths().result(helper) instanceof Made get
        && get.member().is(Api.GUARD, "get")
        && get.arguments().get(0) instanceof Parameter given
        && guard.isExactly(step.operands().get(given.index()))
        && get.site().method() == helper
        && helper.steps().stream().noneMatch(inner -> inner.member().is(Api.GUARD, "set"));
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
      body.steps().stream()
          .filter(step -> (step.opcode() == Opcodes.ARETURN && isValue.test(step.last()))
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
          && !isSafe(castType, 0)
          && !isSafe(lock.valueType(), 0);
    }
    return !castType.equals(Jdk.OBJECT) && !isSafe(castType, 0);
  }

  /**
   * Returns whether a type is immutable or made for several threads; one that is missing may be.
   */
  private boolean isSafe(String name, int depth) {
    if (name.isEmpty() || name.startsWith("[")) {
      return false;
    }
    ClassInfo type = model.program().find(name);
    if (type == null
        || SAFE_PACKAGES.stream().anyMatch(name::startsWith)
        || name.contains("/Immutable")
        || model.program().ancestors(name).stream().anyMatch(SAFE_CLASSES::contains)) {
      return true;
    }
    return model.program().hasCode(name)
        && !type.is(Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT)
        && depth < MAX_FIELD_DEPTH
        && hasOnlySafeFields(type, depth);
  }

  /** A class with no fields stands for state that is kept elsewhere. */
  private boolean hasOnlySafeFields(ClassInfo type, int depth) {
    List<ClassInfo.FieldInfo> fields = type.fields().values().stream()
        .filter(field -> !field.is(Opcodes.ACC_STATIC))
        .toList();
    return Jdk.OBJECT.equals(type.superName())
        && !fields.isEmpty()
        && fields.stream().allMatch(field -> {
          Type fieldType = Type.getType(field.descriptor());
          return field.is(Opcodes.ACC_FINAL)
              && (fieldType.getSort() < Type.ARRAY
                  || isSafe(fieldType.getInternalName(), depth + 1));
        });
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
