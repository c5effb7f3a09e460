package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Parameter;
import dev.interlock.check.internal.program.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds how a guard, or the value that it guards, leaves a method other than by being returned. */
final class Escapes {
  private static final int MAX_NESTED_CALLS = 24;

  private final Model model;
  private final boolean ofGuards;
  private final Map<Parameter, Optional<Escape>> byParameter = new HashMap<>();
  private int nestedCalls;

  enum Way {
    STORED,
    /** Inside a lambda or another object that the method returns. */
    WRAPPED,
    /** Captured by a task or a continuation. */
    DEFERRED
  }

  /** A way out, and the calls that lead there, as a stack. */
  record Escape(Way way, List<Site> sites) {
    Escape calledAt(Site call) {
      List<Site> longer = new ArrayList<>(sites);
      longer.add(call);
      return new Escape(way, longer);
    }
  }

  /**
   * Creates a search for guards or for values. A guard may be stored nowhere. A value may be given
   * to a constructor, which usually copies it, and be put in an object that is itself local.
   */
  Escapes(Model model, boolean ofGuards) {
    this.model = model;
    this.ofGuards = ofGuards;
  }

  @Nullable
  Escape in(Method method, Predicate<Value> isIt) {
    for (Step step : method.steps()) {
      Escape escape = step.operands().stream().anyMatch(isIt) ? at(step, isIt) : null;
      if (escape != null) {
        return escape;
      }
    }
    return null;
  }

  private @Nullable Escape at(Step step, Predicate<Value> isIt) {
    if (step.isFieldStore() || step.isElementStore()) {
      if (!isIt.test(step.last())) {
        return null;
      }
      // Kotlin keeps what is live across a suspension in fields of the continuation.
      if (step.member().name().startsWith("L$")) {
        return new Escape(Way.DEFERRED, List.of(step.site()));
      }
      return step.opcode() == Opcodes.PUTSTATIC || outlives(step.operands().get(0), isIt)
          ? new Escape(Way.STORED, List.of(step.site()))
          : null;
    }
    if (step.result() instanceof Made wrapper && wrapper.how() != How.CALL) {
      return ofGuards
              || wrapper.how() == How.LAMBDA
              || isAnonymous(wrapper.member().owner())
          ? fateOf(wrapper)
          : null;
    }
    if (step.isCall() && runsLater(step.member())) {
      // Only a function can run later; a guard is none, but a wrapper of one may be.
      return step.operands().stream().filter(isIt).anyMatch(this::isFunction)
          ? new Escape(Way.DEFERRED, List.of(step.site()))
          : null;
    }
    return step.isCall() ? inCallee(step, isIt) : null;
  }

  private boolean isFunction(Value value) {
    if (value instanceof Parameter parameter) {
      String type = parameter.type();
      return type.startsWith("java/util/function/")
          || type.equals("java/lang/Runnable")
          || type.endsWith("/Callable");
    }
    return value instanceof Made made && made.how() != How.CALL;
  }

  private boolean outlives(Value container, Predicate<Value> isIt) {
    Value root = model.paths().plain(container).root();
    return ofGuards
        || (!isIt.test(root) && (root instanceof Parameter || root instanceof Value.Field));
  }

  private @Nullable Escape fateOf(Made wrapper) {
    Method method = wrapper.site().method();
    Predicate<Value> isWrapper = value -> value.comesFrom(wrapper.site());
    for (Step step : method.steps()) {
      if (step.site().index() <= wrapper.site().index()
          || isWrapper.test(step.result())
          || step.operands().stream().noneMatch(isWrapper)) {
        continue;
      }
      Escape escape = step.opcode() == Opcodes.ARETURN
          ? new Escape(Way.WRAPPED, List.of(step.site()))
          : runsLater(step.member())
              ? new Escape(Way.DEFERRED, List.of(step.site()))
              : at(step, isWrapper);
      if (escape != null) {
        return escape;
      }
    }
    return null;
  }

  private @Nullable Escape inCallee(Step call, Predicate<Value> isIt) {
    Method callee = model.guards().callee(call);
    if (callee == null || (!callee.isStatic() && !outlives(call.operands().get(0), isIt))) {
      return null;
    }
    for (int i = callee.isStatic() ? 0 : 1; i < call.operands().size(); i++) {
      Escape escape = isIt.test(call.operands().get(i)) ? of(new Parameter(callee, i)) : null;
      if (escape != null && escape.way() != Way.WRAPPED) {
        return escape.calledAt(call.site());
      }
    }
    return null;
  }

  /** Returns how a method lets its parameter escape. */
  @Nullable
  Escape of(Parameter parameter) {
    Optional<Escape> known = byParameter.get(parameter);
    if (known == null && nestedCalls < MAX_NESTED_CALLS) {
      byParameter.put(parameter, Optional.empty());
      nestedCalls++;
      known = Optional.ofNullable(
          in(parameter.method(), value -> model.paths().plain(value).equals(parameter)));
      nestedCalls--;
      byParameter.put(parameter, known);
    }
    return known == null ? null : known.orElse(null);
  }

  /** Returns whether a step returns a new object that keeps it. */
  boolean returnsInside(Step step, Predicate<Value> isIt) {
    if (step.opcode() != Opcodes.ARETURN || !(step.last() instanceof Made holder)) {
      return false;
    }
    Method constructor = holder.member().name().equals("<init>") && holder.how() == How.NEW
        ? model.program().resolve(holder.member())
        : null;
    for (int i = 0; i < holder.arguments().size(); i++) {
      if (isIt.test(holder.arguments().get(i))
          && (Jdk.wraps(holder.member())
              || (constructor != null && of(new Parameter(constructor, i + 1)) != null))) {
        return true;
      }
    }
    return false;
  }

  private boolean isAnonymous(String className) {
    ClassInfo type = model.program().find(className);
    Member enclosing = type == null ? null : type.enclosing();
    return enclosing != null && !enclosing.name().isEmpty();
  }

  /** Returns whether a call hands its functions to another thread, or to a later moment. */
  private boolean runsLater(Member call) {
    String owner = call.owner();
    if (owner.equals(Api.OFFLOAD) || Api.passesPoint(call) || owner.equals("java/util/Timer")) {
      return true;
    }
    return owner.startsWith(Jdk.THREAD + "$Builder")
        || (owner.startsWith("io/netty/")
            && call.name().matches("addListeners?|execute|submit|schedule.*"))
        || (!call.name().startsWith("invoke")
            && model.program().ancestors(owner).stream()
                .anyMatch(type -> type.equals(Jdk.STAGE)
                    || type.equals("java/util/concurrent/Executor")
                    || (type.equals(Jdk.THREAD) && owner.equals(type))));
  }
}
