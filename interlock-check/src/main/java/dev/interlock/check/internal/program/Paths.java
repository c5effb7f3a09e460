package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Element;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Opaque;
import dev.interlock.check.internal.code.Value.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites values to a form in which one object has one spelling: getters, accessors and factories
 * are replaced by what they return, and a new object's field by the constructor's argument.
 */
public final class Paths {
  private static final int MAX_NESTED_CALLS = 24;

  private final Program program;
  private final Uses uses;
  private final Map<Method, Value> results = new HashMap<>();
  private int nestedCalls;

  Paths(Program program, Uses uses) {
    this.program = program;
    this.uses = uses;
  }

  /** Returns the plain form of a value. */
  public Value plain(Value value) {
    if (value instanceof Field read) {
      Value base = read.base();
      Value field = field(base == null ? null : plain(base), program.declared(read.field()));
      return field.equals(value) ? value : field;
    }
    if (value instanceof Element element) {
      return new Element(plain(element.container()).bounded());
    }
    if (value instanceof Made made) {
      return made.how() == How.CALL ? call(made) : made.map(this::plain);
    }
    return value;
  }

  /** Returns a plain value of {@code callee} as its caller sees it, given plain arguments. */
  public Value bind(Value value, Method callee, List<Value> arguments) {
    if (value instanceof Parameter parameter && parameter.method() == callee) {
      return parameter.index() < arguments.size()
          ? arguments.get(parameter.index())
          : Opaque.UNKNOWN;
    }
    if (value instanceof Field read && read.base() != null) {
      return field(bind(read.base(), callee, arguments), read.field());
    }
    if (value instanceof Element element) {
      return new Element(bind(element.container(), callee, arguments).bounded());
    }
    return value instanceof Made made ? made.map(part -> bind(part, callee, arguments)) : value;
  }

  private Value field(@Nullable Value base, Member field) {
    List<Step> stores = uses.stores(field);
    if (base instanceof Made made && made.how() == How.NEW && stores.size() == 1) {
      Step store = stores.get(0);
      if (store.site().method().member().equals(made.member())
          && store.last() instanceof Parameter given
          && given.index() > 0) {
        return made.arguments().get(given.index() - 1);
      }
    }
    return new Field(base == null ? null : base.bounded(), field);
  }

  private Value call(Made call) {
    Member member = call.member();
    if (Api.isImplementation(member.owner()) || Jdk.isLockSide(member)) {
      return call.map(this::plain);
    }
    if (!call.arguments().isEmpty() && (Jdk.getsElement(member) || Jdk.isView(member))) {
      Value container = plain(call.arguments().get(0));
      return Jdk.isView(member) ? container : new Element(container.bounded());
    }
    Method target =
        program.onlyTarget(call.opcode(), member, call.site().method().owner());
    if (target == null || target.steps().isEmpty()) {
      return call;
    }
    Value result = result(target);
    if (result == Opaque.UNKNOWN) {
      return call;
    }
    Value bound = bind(result, target, call.map(this::plain).arguments());
    // Each call of a factory makes a lock of its own.
    return result instanceof Made made && Api.createsLock(made.member())
        ? ((Made) bound).at(call.site())
        : bound;
  }

  /** Returns the plain value that a method returns on every path, apart from null. */
  public Value result(Method method) {
    Value known = results.get(method);
    if (known != null || nestedCalls == MAX_NESTED_CALLS) {
      return known == null ? Opaque.UNKNOWN : known;
    }
    results.put(method, Opaque.UNKNOWN);
    nestedCalls++;
    Value only = null;
    for (Step step : method.steps()) {
      if (step.opcode() == Opcodes.ARETURN && step.last() != Opaque.NULL) {
        Value returned = plain(step.last());
        only = only == null || Jdk.sameExpression(only, returned) ? returned : Opaque.UNKNOWN;
      }
    }
    nestedCalls--;
    Value result = only == null ? Opaque.UNKNOWN : only;
    results.put(method, result);
    return result;
  }
}
