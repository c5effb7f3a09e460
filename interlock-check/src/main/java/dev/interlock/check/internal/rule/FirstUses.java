package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.program.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Decides whether a class can be the first of an initialisation cycle that a thread uses. */
final class FirstUses {
  private static final int MAX_METHODS = 200;

  private final Model model;
  private final Program program;
  private final Map<ClassInfo, List<Step>> uses = new HashMap<>();

  FirstUses(Model model, List<List<ClassInfo>> components) {
    this.model = model;
    program = model.program();
    components.forEach(component -> component.forEach(type -> uses.put(type, new ArrayList<>())));
    for (Method method : uses.isEmpty() ? List.<Method>of() : program.checkedMethods()) {
      for (Step step : method.steps()) {
        List<Step> known = uses.get(ClassInitRule.initialises(program, step));
        if (known != null) {
          known.add(step);
        }
      }
    }
  }

  boolean canComeFirst(ClassInfo type, List<ClassInfo> cycle) {
    boolean offered = type.isPublic()
        && (type.methods().stream()
                .anyMatch(method -> isOffered(method)
                    && (method.isStatic() || method.isInitialiser())
                    && !takesInstance(method, cycle))
            || type.fields().values().stream().anyMatch(ClassInfo.FieldInfo::isOffered));
    Set<Method> seen = new HashSet<>();
    return offered
        || uses.getOrDefault(type, List.of()).stream()
            .anyMatch(step -> canRunFirst(step, cycle, seen));
  }

  /** Returns whether a step can run before any class of the cycle has been used. */
  private boolean canRunFirst(Step step, List<ClassInfo> cycle, Set<Method> seen) {
    Method method = step.site().method();
    for (Step earlier : method.steps()) {
      if (earlier == step) {
        break;
      }
      ClassInfo used = earlier.always() ? ClassInitRule.initialises(program, earlier) : null;
      if (used != null && implies(used.name(), cycle)) {
        return false;
      }
    }
    return canRunFirst(method, cycle, seen);
  }

  private boolean canRunFirst(Method method, List<ClassInfo> cycle, Set<Method> seen) {
    ClassInfo owner = method.owner();
    if (implies(owner.name(), cycle)
        || takesInstance(method, cycle)
        || seen.size() == MAX_METHODS
        || !seen.add(method)) {
      return false;
    }
    if (method.member().name().equals("<clinit>")) {
      return owner.methods().stream()
              .anyMatch(other ->
                  (other.isStatic() || other.isInitialiser()) && canRunFirst(other, cycle, seen))
          || (owner.isPublic()
              && owner.fields().values().stream().anyMatch(ClassInfo.FieldInfo::isOffered));
    }
    if (!method.isStatic()
        && !method.isInitialiser()
        && !owner.is(Opcodes.ACC_INTERFACE)
        && owner.methods().stream()
            .filter(other -> other.member().name().equals("<init>"))
            .noneMatch(constructor -> canRunFirst(constructor, cycle, new HashSet<>(seen)))) {
      return false;
    }
    List<Step> callers = model.uses().callers(method);
    return (owner.isPublic() && isOffered(method))
        || (callers.isEmpty() && !method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC))
        || callers.stream().anyMatch(call -> canRunFirst(call, cycle, seen));
  }

  private static boolean isOffered(Method method) {
    return method.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
        && !method.is(Opcodes.ACC_SYNTHETIC);
  }

  private boolean takesInstance(Method method, List<ClassInfo> cycle) {
    for (Type parameter : Type.getArgumentTypes(method.member().descriptor())) {
      if (parameter.getSort() == Type.OBJECT && implies(parameter.getInternalName(), cycle)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a class being in use means that some class of the cycle is. */
  private boolean implies(String name, List<ClassInfo> cycle) {
    ClassInfo type = program.find(name);
    return type != null
        && cycle.stream()
            .anyMatch(member -> member == type
                || (program.isSubtype(name, member.name())
                    && ClassInitRule.isInitialisedBefore(member, type)));
  }
}
