package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Takes;
import dev.interlock.check.internal.program.Model;
import dev.interlock.finding.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;

/** Reports monitors and JDK locks in the packages that have chosen Interlock's. */
final class ForeignLockRule {
  private static final Set<String> CLASSES = Set.of(
      Jdk.LOCKS + "ReentrantLock", Jdk.LOCKS + "ReentrantReadWriteLock", Jdk.LOCKS + "StampedLock");
  private static final String ADVICE = "Move the state into a Mutex or an RwLock, so that it is"
      + " ordered, measured and diagnosed with the rest; asLock() fits code that needs a Lock.";

  private final Model model;
  private final Verdicts verdicts;
  private final Takes takes;

  /** The sites that create and take each JDK lock, by its field or else by its method. */
  private final Map<Member, List<Site>> locks = new LinkedHashMap<>();

  ForeignLockRule(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
    takes = new Takes(model);
  }

  /** Applies the rule; {@code configured} names further packages, each with those below it. */
  void judge(Collection<String> configured) {
    List<Method> methods = model.program().checkedMethods().stream()
        .filter(method -> !Api.isImplementation(method.owner().name()))
        .toList();
    Set<String> adopters = new HashSet<>();
    Set<String> unmatched = new TreeSet<>(configured);
    for (Method method : methods) {
      if (method.steps().stream().anyMatch(ForeignLockRule::usesInterlock)) {
        adopters.add(method.owner().packageName());
      }
      for (String name : configured) {
        if ((method.owner().packageName() + ".").startsWith(name + ".")) {
          adopters.add(method.owner().packageName());
          unmatched.remove(name);
        }
      }
    }
    unmatched.forEach(
        name -> verdicts.note("No checked class is in the strict package " + name + "."));
    if (!adopters.isEmpty()) {
      methods.stream()
          .filter(method -> adopters.contains(method.owner().packageName()))
          .forEach(this::scan);
    }
    locks.forEach((lock, sites) -> {
      if (!model.suppressions().hides(Kind.FOREIGN_LOCK, lock)) {
        report(
            lock.label() + (lock.descriptor().startsWith("(") ? " uses" : " is") + " a JDK lock",
            sites);
      }
    });
  }

  private static boolean usesInterlock(Step step) {
    Member member = step.member();
    return Api.createsLock(member) || Api.form(member) != null || Api.yieldsGuard(member);
  }

  private void scan(Method method) {
    List<Site> monitors = new ArrayList<>();
    for (Step step : method.steps()) {
      Member member = step.member();
      if (step.opcode() == Opcodes.MONITORENTER) {
        monitors.add(step.site());
      } else if (CLASSES.contains(member.owner())
          && step.result() instanceof Value.Made made
          && member.name().equals("<init>")) {
        Member home = model.uses().home(made.site());
        add(home == null ? method.member() : home, step);
      } else if (step.isCall() && Jdk.takesLock(member)) {
        scanTake(step);
      }
    }
    if (!monitors.isEmpty()) {
      report(Verdicts.method(monitors.get(0)) + " uses synchronized", monitors);
    }
  }

  /** A plain {@code Lock} of unknown origin may be the view of an Interlock lock. */
  private void scanTake(Step step) {
    Take take = takes.of(step);
    if (take != null
        && !take.isInterlock()
        && (take.id() != null || !step.member().owner().equals(Jdk.LOCKS + "Lock"))) {
      add(
          take.lock() instanceof Value.Field read
              ? read.field()
              : step.site().method().member(),
          step);
    }
  }

  private void add(Member lock, Step step) {
    locks.computeIfAbsent(lock, key -> new ArrayList<>()).add(step.site());
  }

  private void report(String what, List<Site> sites) {
    verdicts.report(
        Kind.FOREIGN_LOCK,
        what + ", in a package that is meant to use Interlock's locks.",
        ADVICE,
        sites);
  }
}
