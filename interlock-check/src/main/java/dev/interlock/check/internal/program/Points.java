package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.internal.point.InjectionTarget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where each yield point and failpoint is declared, reached and armed. */
public final class Points {
  private static final Set<String> ARMS = Set.of("arm", "gate", "at", "passesBefore", "configure");

  private final Model model;
  private final Map<Name, Point> points =
      new TreeMap<>(Comparator.comparing(Name::text).thenComparing(Name::isFailpoint));
  private final List<Site> unnamed = new ArrayList<>();
  private final Set<Name> injected = new HashSet<>();
  private final Set<Site> armedAtOnce = new HashSet<>();
  private final Map<Member, Value> fields = new HashMap<>();

  /** A name within one kind of point. */
  public record Name(boolean isFailpoint, String text) {
    public String kind() {
      return isFailpoint ? "failpoint" : "yield point";
    }
  }

  /** The sites that mention one name. Any of the lists may be empty. */
  public record Point(Name name, List<Site> declared, List<Site> reached, List<Site> armed) {}

  public Points(Model model) {
    this.model = model;
    List<Step> calls = new ArrayList<>();
    for (ClassInfo type : model.program().indexed()) {
      for (Method method : Api.isImplementation(type.name()) ? List.<Method>of() : type.methods()) {
        for (Step step : method.steps()) {
          String owner = step.member().owner();
          if (step.isFieldStore() && Api.isPoint(step.member().type())) {
            fields.put(model.program().declared(step.member()), step.last());
          } else if (Api.isPoint(owner) || owner.equals(Api.GATE)) {
            calls.add(step);
          } else if (owner.equals(Api.INJECT)) {
            inject(step);
          }
        }
      }
    }
    calls.forEach(this::index);
    // A test may look a point up by declaring it again, only to arm it.
    for (Point point : points.values()) {
      if (!armedAtOnce.containsAll(point.declared())) {
        point.declared().removeIf(armedAtOnce::contains);
      }
    }
  }

  /** Returns every name that is mentioned, in order. */
  public List<Point> all() {
    return List.copyOf(points.values());
  }

  /** Returns the declarations whose name is not a constant. */
  public List<Site> unnamed() {
    return unnamed;
  }

  /** Returns whether some code has the agent inject a point of this name. */
  public boolean isInjected(Name name) {
    return injected.contains(name);
  }

  private void inject(Step call) {
    if (call.operands().size() == 2 && call.operands().get(0) instanceof Value.ClassObject type) {
      String place = constant(call.last());
      String name =
          place == null ? null : injectedName(type.name().replace('/', '.') + "#" + place);
      if (name != null) {
        injected.add(new Name(call.member().type().equals(Api.FAILPOINT), name));
      }
    }
  }

  /** A malformed target names no point; {@code Inject} itself says what is wrong with it. */
  private static @Nullable String injectedName(String target) {
    try {
      return InjectionTarget.parse(target).pointName();
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }

  private void index(Step call) {
    Member member = call.member();
    boolean failpoint = member.owner().equals(Api.FAILPOINT);
    if (Api.declaresPoint(member)) {
      String name = call.operands().isEmpty() ? null : constant(call.last());
      (name == null ? unnamed : point(failpoint, name).declared()).add(call.site());
      return;
    }
    boolean arms = ARMS.contains(member.name());
    if (arms || Api.passesPoint(member) || member.name().startsWith("hit")) {
      int named =
          Math.min(member.name().equals("passesBefore") ? 2 : 1, call.operands().size());
      for (Value operand : call.operands().subList(0, named)) {
        String name = nameOf(operand, Value.MAX_DEPTH);
        if (arms && operand instanceof Made made) {
          armedAtOnce.add(made.site());
        }
        if (name != null) {
          Point point = point(failpoint, name);
          (arms ? point.armed() : point.reached()).add(call.site());
        }
      }
    }
  }

  private @Nullable String constant(Value value) {
    if (value instanceof Value.Text literal) {
      return literal.text();
    }
    return value instanceof Field read && read.base() == null
        ? model.declarations().text(model.paths().plain(read))
        : null;
  }

  /** Returns the name that a string is, or that a point has. */
  private @Nullable String nameOf(Value given, int hops) {
    Value value = model.paths().plain(given);
    Value source = value instanceof Field read ? fields.get(read.field()) : null;
    if (value instanceof Made made
        && Api.isPoint(made.member().owner())
        && !made.arguments().isEmpty()) {
      source = made.arguments().get(0);
    }
    if (source == null) {
      return model.declarations().text(value);
    }
    return hops == 0 ? null : nameOf(source, hops - 1);
  }

  private Point point(boolean failpoint, String text) {
    return points.computeIfAbsent(
        new Name(failpoint, text),
        name -> new Point(name, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
  }
}
