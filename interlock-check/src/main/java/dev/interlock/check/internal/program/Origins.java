package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Element;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Opaque;
import dev.interlock.check.internal.code.Value.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Traces a value back, through fields and parameters, to where it was made. An origin is a
 * constant, a {@link Made} value, the {@code this} of some method, or {@code UNKNOWN}. All objects
 * of a class share its fields here, and all callers a method's parameters. Each search has a fixed
 * budget.
 */
public final class Origins {
  private static final int MAX_VISITS = 64;
  private static final List<Value> UNKNOWN = List.of(Opaque.UNKNOWN);

  private final Uses uses;
  private final Paths paths;
  private final Map<Value, List<Value>> known = new HashMap<>();

  Origins(Uses uses, Paths paths) {
    this.uses = uses;
    this.paths = paths;
  }

  /** Returns the origins of a plain value; there is at least one. */
  public List<Value> of(Value value) {
    if (isOrigin(value)) {
      return List.of(value);
    }
    Value key = withoutBase(value);
    List<Value> origins = known.get(key);
    if (origins == null) {
      known.put(key, UNKNOWN);
      origins = search(key);
      known.put(key, origins);
    }
    return origins;
  }

  private List<Value> search(Value start) {
    Set<Value> origins = new LinkedHashSet<>();
    Set<Value> seen = new HashSet<>(List.of(start));
    List<Value> pending = new ArrayList<>(seen);
    for (int i = 0; i < pending.size(); i++) {
      List<Value> sources = sources(pending.get(i));
      if (pending.size() + origins.size() + sources.size() > MAX_VISITS) {
        return UNKNOWN;
      }
      for (Value source : sources) {
        Value plain = withoutBase(paths.plain(source));
        if (isOrigin(plain)) {
          origins.add(plain);
        } else if (seen.add(plain)) {
          pending.add(plain);
        }
      }
    }
    origins.remove(Opaque.NULL);
    return origins.isEmpty() ? UNKNOWN : List.copyOf(origins);
  }

  private List<Value> sources(Value value) {
    List<Value> sources = new ArrayList<>();
    if (value instanceof Field read) {
      uses.stores(read.field()).stream()
          .limit(MAX_VISITS)
          .forEach(step -> sources.add(step.last()));
    } else if (value instanceof Parameter parameter) {
      arguments(parameter.method(), parameter.index(), sources);
    } else if (value instanceof Element element) {
      Value container = element.container();
      sources.addAll(uses.elements(container));
      if (container instanceof Field read) {
        uses.stores(read.field()).forEach(step -> sources.add(new Element(step.last())));
      } else if (container instanceof Parameter parameter && !parameter.isThis()) {
        sources(parameter).forEach(source -> sources.add(new Element(source)));
      } else if (container instanceof Made made && made.member().is("java/util/List", "of")) {
        sources.addAll(made.arguments());
      } else if (container instanceof Made) {
        return sources;
      }
    }
    return sources.isEmpty() ? UNKNOWN : sources;
  }

  private void arguments(Method method, int index, List<Value> sources) {
    for (Step call : uses.callers(method)) {
      int at = call.isLambda() && method.isInitialiser() ? index - 1 : index;
      sources.add(at < call.operands().size() ? call.operands().get(at) : Opaque.UNKNOWN);
      if (sources.size() > MAX_VISITS) {
        return;
      }
    }
  }

  private static boolean isOrigin(Value value) {
    return value instanceof Parameter parameter
        ? parameter.isThis()
        : !(value instanceof Field || value instanceof Element);
  }

  private static Value withoutBase(Value value) {
    if (value instanceof Element element) {
      return new Element(withoutBase(element.container()));
    }
    return value instanceof Field read && read.base() != null
        ? new Field(null, read.field())
        : value;
  }
}
