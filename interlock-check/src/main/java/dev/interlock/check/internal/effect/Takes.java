package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Flow;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.effect.Action.Family;
import dev.interlock.check.internal.effect.Action.Patience;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.program.LockId;
import dev.interlock.check.internal.program.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Recognises the instructions that take a lock, and says which lock. */
public final class Takes {
  private static final Set<String> MAPS =
      Set.of("java/util/Map", "java/util/concurrent/ConcurrentMap", Jdk.CONCURRENT_HASH_MAP);
  private static final Set<String> LOCK_A_BIN = Set.of(
      "compute",
      "computeIfAbsent",
      "computeIfPresent",
      "merge",
      "put",
      "putIfAbsent",
      "remove",
      "replace",
      "clear");

  private final Model model;

  public Takes(Model model) {
    this.model = model;
  }

  /** Returns each step of the indexed classes that takes an Interlock lock. */
  public Map<Step, Take> ofInterlock() {
    Map<Step, Take> all = new LinkedHashMap<>();
    for (ClassInfo type : model.program().indexed()) {
      for (Method method : type.methods()) {
        for (Step step : method.steps()) {
          Take take = step.isCall() || step.isLambda() ? of(step) : null;
          if (take != null && take.isInterlock()) {
            all.put(step, take);
          }
        }
      }
    }
    return all;
  }

  /** Returns what a step takes, looking through an accessor that returns a guard. */
  public @Nullable Take of(Step step) {
    if (step.opcode() == Opcodes.MONITORENTER) {
      return take(Family.MONITOR, model.paths().plain(step.last()), false, Patience.FOREVER);
    }
    if (Api.yieldsGuard(step.member()) && Api.form(step.member()) == null) {
      return model.paths().plain(step.result()) instanceof Made made
          ? of(made.member(), made.arguments(), step.site())
          : null;
    }
    return isCandidate(step.member()) && !step.operands().isEmpty()
        ? of(
            step.member(), step.operands().stream().map(model.paths()::plain).toList(), step.site())
        : null;
  }

  private static boolean isCandidate(Member call) {
    return Api.form(call) != null || Jdk.takesLock(call) || locksBin(call);
  }

  private static boolean locksBin(Member call) {
    return LOCK_A_BIN.contains(call.name()) && MAPS.contains(call.owner());
  }

  /** Returns what a call with these plain operands takes. */
  @Nullable
  Take of(Member call, List<Value> operands, Site site) {
    if (!isCandidate(call) || operands.isEmpty()) {
      return null;
    }
    Value receiver = operands.get(0);
    if (locksBin(call)) {
      Take bins = take(Family.BINS, receiver, false, Patience.FOREVER);
      return bins.id() == null ? null : bins;
    }
    Patience patience = !call.name().startsWith("try")
        ? Patience.FOREVER
        : call.descriptor().startsWith("()") ? Patience.NONE : Patience.TIMED;
    if (Api.form(call) == null) {
      return behindViews(receiver, call.owner().endsWith("$ReadLock"), patience);
    }
    LockId id = model.declarations().of(receiver);
    if (id == null) {
      id = model.declarations().guarding(call.owner(), guardedType(operands, site));
    }
    return new Take(Family.INTERLOCK, receiver, id, Api.reads(call), patience);
  }

  /** Returns the class that the code under a lock takes the guarded value for, if it says. */
  private static String guardedType(List<Value> operands, Site site) {
    if (operands.size() > 1
        && operands.get(operands.size() - 1) instanceof Made function
        && function.how() == Value.How.LAMBDA) {
      Type[] parameters = Type.getArgumentTypes(function.member().descriptor());
      return parameters.length == 0
          ? function.member().owner()
          : parameters[parameters.length - 1].getInternalName();
    }
    Flow flow = site.method().flow();
    for (Step step : site.method().steps()) {
      if (flow != null
          && step.member().is(Api.GUARD, "get")
          && step.isCall()
          && step.last().comesFrom(site)) {
        return flow.castOf(step);
      }
    }
    return Jdk.OBJECT;
  }

  /** Goes from a {@code Lock} to the read-write lock or the Interlock lock that it is a view of. */
  private Take behindViews(Value view, boolean readSide, Patience patience) {
    Value lock = view;
    boolean reads = readSide;
    for (int hops = 0; hops < Value.MAX_DEPTH; hops++) {
      if (!(keptView(lock) instanceof Made made) || !isView(made)) {
        break;
      }
      lock = made.arguments().get(0);
      reads |= made.member().name().equals("readLock");
      if (Api.isLockView(made.member())) {
        return take(Family.INTERLOCK, lock, reads, patience);
      }
    }
    return take(Family.LOCK, lock, reads, patience);
  }

  /** Returns the view that a field holds, in terms of the field's own object; else the value. */
  private Value keptView(Value value) {
    if (value instanceof Field read
        && model.origins().of(read).get(0) instanceof Made view
        && isView(view)) {
      Method initialiser = view.site().method();
      return read.base() != null
              && initialiser.owner().name().equals(read.field().owner())
          ? model.paths().bind(view, initialiser, List.of(read.base()))
          : view;
    }
    return value;
  }

  private static boolean isView(Made made) {
    return Jdk.isLockSide(made.member()) || Api.isLockView(made.member());
  }

  /** Returns an acquisition of {@code callee} as its caller sees it. */
  Take bind(Take take, Method callee, List<Value> arguments) {
    Value lock = model.paths().bind(take.lock(), callee, arguments);
    if (lock.equals(take.lock())) {
      return take;
    }
    Take bound = take.family() == Family.LOCK
        ? behindViews(lock, take.reads(), take.patience())
        : take(take.family(), lock, take.reads(), take.patience());
    return bound.id() != null || bound.family() != take.family()
        ? bound
        : new Take(take.family(), lock, take.id(), take.reads(), take.patience());
  }

  private Take take(Family family, Value lock, boolean reads, Patience patience) {
    LockId id = switch (family) {
      case INTERLOCK -> model.declarations().of(lock);
      case MONITOR -> model.jdkLocks().monitor(lock);
      case LOCK -> model.jdkLocks().lock(lock);
      case BINS -> model.jdkLocks().bins(lock);
    };
    return new Take(family, lock, id, reads, patience);
  }
}
