package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Flow;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Finds where each guard is open, and marks the steps there as holding its lock. That needs the
 * whole program, since a guard may come from an accessor and be closed by a helper.
 */
public final class Guards {
  private static final int MAX_NESTED_CALLS = 24;

  private final Program program;
  private final List<Opened> opened = new ArrayList<>();
  private final Map<Parameter, Boolean> closed = new HashMap<>();
  private int nestedCalls;

  /**
   * A guard that a method must close or return.
   *
   * @param acquisition the call on the lock, in this method's terms; null behind an unknown
   *     accessor
   */
  public record Opened(Step take, @Nullable Made acquisition, Flow flow, Flow.Span span) {
    /** Returns whether a value is this guard. */
    public boolean is(Value value) {
      return value.comesFrom(take.site());
    }

    /** Returns whether a value is this guard and can be no other. */
    public boolean isExactly(Value value) {
      return value instanceof Made && is(value);
    }
  }

  Guards(Program program, Paths paths) {
    this.program = program;
    for (ClassInfo type : program.indexed()) {
      for (Method method : type.methods()) {
        Flow flow = method.flow();
        if (flow != null && !Api.isImplementation(type.name())) {
          method.steps().forEach(step -> open(step, flow, paths));
        }
      }
    }
  }

  /** Returns every guard of the indexed classes. */
  public List<Opened> opened() {
    return opened;
  }

  private void open(Step take, Flow flow, Paths paths) {
    // An accessor may just pass on a guard that somebody else opened.
    if (take.isCall()
        && Api.yieldsGuard(take.member())
        && paths.plain(take.result()) instanceof Made made) {
      Flow.Span span =
          flow.follow(take, step -> closes(step, value -> value.comesFrom(take.site())));
      span.mark();
      opened.add(new Opened(take, Api.form(made.member()) == null ? null : made, flow, span));
    }
  }

  /**
   * Returns whether a step closes the guard, itself or in a method or lambda that it is given to.
   */
  public boolean closes(Step step, Predicate<Value> isGuard) {
    for (int i = 0; (step.isCall() || step.isLambda()) && i < step.operands().size(); i++) {
      if (isGuard.test(step.operands().get(i))) {
        Method callee = callee(step);
        if ((i == 0 && (Jdk.closes(step.member()) || closesIfPresent(step)))
            || (callee != null && closes(new Parameter(callee, i)))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the method with code that a call or a lambda leads to, if there is just one. */
  public @Nullable Method callee(Step step) {
    Method callee =
        program.onlyTarget(step.opcode(), step.member(), step.site().method().owner());
    return callee == null
            || callee.steps().isEmpty()
            || Api.isImplementation(callee.owner().name())
        ? null
        : callee;
  }

  /** Returns the call by which each accessor behind a step gets its guard, outermost first. */
  public List<Site> accessors(Step take) {
    List<Site> sites = new ArrayList<>();
    Value guard = take.result();
    while (guard instanceof Made call
        && Api.yieldsGuard(call.member())
        && sites.size() < MAX_NESTED_CALLS) {
      if (call.site() != take.site()) {
        sites.add(call.site());
      }
      Method accessor = Api.form(call.member()) != null
          ? null
          : program.onlyTarget(
              call.opcode(), call.member(), call.site().method().owner());
      guard = accessor == null ? Value.Opaque.UNKNOWN : firstResult(accessor);
    }
    return List.copyOf(sites);
  }

  private static Value firstResult(Method method) {
    return method.steps().stream()
        .filter(step -> step.opcode() == Opcodes.ARETURN && step.last() instanceof Made)
        .map(Step::last)
        .findFirst()
        .orElse(Value.Opaque.UNKNOWN);
  }

  /** Returns whether a lambda that is given a guard does nothing of note once it has closed it. */
  public boolean staysOpenIn(Made lambda) {
    Method body = lambda.how() == Value.How.LAMBDA ? program.resolve(lambda.member()) : null;
    if (body == null) {
      return false;
    }
    Parameter guard = new Parameter(body, lambda.arguments().size());
    return body.steps().stream()
        .dropWhile(step -> !closes(step, guard::equals))
        .noneMatch(step ->
            step.isCall() && (Api.yieldsGuard(step.member()) || !Jdk.isHarmless(step.member())));
  }

  /** Returns whether a call on an optional guard gives it to a function that closes it. */
  public boolean closesIfPresent(Step call) {
    if (!call.member().name().matches("ifPresent.*|map")
        || call.operands().size() < 2
        || !(call.operands().get(1) instanceof Made action)) {
      return false;
    }
    Method body = program.resolve(action.member());
    return Jdk.closes(action.member())
        || (body != null && closes(new Parameter(body, action.arguments().size())));
  }

  private boolean closes(Parameter guard) {
    Boolean known = closed.get(guard);
    if (known != null || nestedCalls == MAX_NESTED_CALLS) {
      return known != null && known;
    }
    closed.put(guard, false);
    nestedCalls++;
    boolean closes = guard.method().steps().stream().anyMatch(step -> closes(step, guard::equals));
    nestedCalls--;
    closed.put(guard, closes);
    return closes;
  }
}
