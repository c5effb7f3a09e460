package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.program.Program;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.internal.Cycles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Predicts deadlocks between class initialisers. A class needs its superclass, and each class that
 * its initialiser uses on every run. A cycle of such needs hangs only if two threads can enter it
 * at different classes, which {@link FirstUses} decides.
 */
final class ClassInitRule {
  private static final Member INITIALISER = new Member("", "<clinit>", "()V");
  private static final int MAX_METHODS = 64;
  private static final int MAX_SEARCHES = 256;

  private final Model model;
  private final Program program;
  private final Verdicts verdicts;

  /** For each class, those that it needs, with the calls that lead there; none for a supertype. */
  private final Map<ClassInfo, Map<ClassInfo, List<Site>>> needs = new HashMap<>();

  ClassInitRule(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
    program = model.program();
  }

  void judge() {
    List<ClassInfo> checked =
        program.indexed().stream().filter(ClassInfo::isChecked).toList();
    List<List<ClassInfo>> components =
        Cycles.components(checked, type -> needs(type).keySet());
    FirstUses firstUses = new FirstUses(model, components);
    Set<ClassInfo> reported = new HashSet<>();
    for (List<ClassInfo> component : components) {
      Set<ClassInfo> members = new HashSet<>(component);
      for (ClassInfo start : component.subList(0, Math.min(component.size(), MAX_SEARCHES))) {
        List<ClassInfo> cycle = Cycles.through(
            start,
            type -> needs(type).keySet().stream().filter(members::contains).toList());
        List<ClassInfo> entries =
            cycle.stream().filter(type -> firstUses.canComeFirst(type, cycle)).toList();
        // Cycles through one initialiser are one fault, such as a registry that its entries use.
        if (entries.size() > 1 && Collections.disjoint(reported, initialisers(cycle))) {
          reported.addAll(initialisers(cycle));
          report(new ArrayList<>(cycle), entries);
        }
      }
    }
  }

  private Set<ClassInfo> initialisers(List<ClassInfo> cycle) {
    return cycle.stream().filter(type -> !chain(cycle, type).isEmpty()).collect(Collectors.toSet());
  }

  private List<Site> chain(List<ClassInfo> cycle, ClassInfo type) {
    return needs(type).getOrDefault(next(cycle, type), List.of());
  }

  private static ClassInfo next(List<ClassInfo> cycle, ClassInfo type) {
    return cycle.get((cycle.indexOf(type) + 1) % cycle.size());
  }

  private Map<ClassInfo, List<Site>> needs(ClassInfo type) {
    return needs.computeIfAbsent(type, this::findNeeds);
  }

  private Map<ClassInfo, List<Site>> findNeeds(ClassInfo type) {
    Map<ClassInfo, List<Site>> found = new LinkedHashMap<>();
    for (String name : program.ancestors(type.name())) {
      ClassInfo above = program.find(name);
      if (above != null && above.isChecked() && isInitialisedBefore(above, type)) {
        found.put(above, List.of());
      }
    }
    Method initialiser = type.method(INITIALISER);
    if (initialiser != null) {
      follow(initialiser, found);
    }
    found.keySet().removeIf(other -> other.name().equals(type.name()));
    return found;
  }

  /** Of its interfaces, a class initialises those that have a default method. */
  static boolean isInitialisedBefore(ClassInfo above, ClassInfo type) {
    return !type.is(Opcodes.ACC_INTERFACE)
        && (!above.is(Opcodes.ACC_INTERFACE)
            || above.methods().stream()
                .anyMatch(method -> !method.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_STATIC)));
  }

  private void follow(Method initialiser, Map<ClassInfo, List<Site>> found) {
    Map<Method, List<Site>> callers = new HashMap<>(Map.of(initialiser, List.of()));
    List<Method> reached = new ArrayList<>(List.of(initialiser));
    for (int i = 0; i < reached.size(); i++) {
      Method method = reached.get(i);
      for (Step step : method.steps()) {
        if (!step.always()) {
          continue;
        }
        List<Site> stack = new ArrayList<>(List.of(step.site()));
        stack.addAll(callers.getOrDefault(method, List.of()));
        ClassInfo used = initialises(program, step);
        if (used != null) {
          found.putIfAbsent(used, stack);
        }
        Method callee =
            step.isCall() ? program.onlyTarget(step.opcode(), step.member(), method.owner()) : null;
        if (callee != null
            && callee.owner().isChecked()
            && reached.size() < MAX_METHODS
            && callers.putIfAbsent(callee, stack) == null) {
          reached.add(callee);
        }
      }
    }
  }

  /** Returns the checked class that a step initialises, if it is the first to use it. */
  static @Nullable ClassInfo initialises(Program program, Step step) {
    ClassInfo type = null;
    if (step.opcode() == Opcodes.GETSTATIC || step.opcode() == Opcodes.PUTSTATIC) {
      type = program.find(program.declared(step.member()).owner());
    } else if (step.opcode() == Opcodes.INVOKESTATIC
        || (step.isCall()
            && step.member().name().equals("<init>")
            && !Instances.isThis(step.result()))) {
      Method target = program.resolve(step.member());
      type = target == null ? null : target.owner();
    }
    return type != null && type.isChecked() ? type : null;
  }

  private void report(List<ClassInfo> cycle, List<ClassInfo> entries) {
    ClassInfo first = Collections.min(initialisers(cycle), Comparator.comparing(ClassInfo::name));
    Collections.rotate(cycle, -cycle.indexOf(first));
    List<Site> sites = new ArrayList<>();
    List<String> steps = new ArrayList<>();
    List<Participant> paths = new ArrayList<>();
    for (ClassInfo type : cycle) {
      List<Site> chain = chain(cycle, type);
      String wanted = name(next(cycle, type));
      sites.addAll(chain);
      steps.add(
          name(type) + (chain.isEmpty() ? " is a subtype of " : "'s initialiser uses ") + wanted);
      paths.add(new Participant(
          "initialising " + name(type),
          0,
          List.of(new Participant.Held("the initialisation of " + name(type), null)),
          "the initialisation of " + wanted,
          Verdicts.locations(chain)));
    }
    verdicts.report(
        Kind.DEADLOCK,
        "Classes initialise each other: " + String.join(", and ", steps)
            + ". A thread that starts with "
            + name(entries.get(0)) + " and one that starts with " + name(entries.get(1))
            + " can wait for each other.",
        "Move the static fields of " + name(first) + " that need " + name(next(cycle, first))
            + " into a class of their own.",
        sites,
        paths);
  }

  private static String name(ClassInfo type) {
    return Member.simpleName(type.name());
  }
}
