package dev.interlock.check.internal.effect;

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
import dev.interlock.check.internal.code.Value.Opaque;
import dev.interlock.check.internal.code.Value.Parameter;
import dev.interlock.check.internal.effect.Action.Call;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.program.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Decides where each call leads, by the best evidence there is: the receiver itself, if it is a
 * lambda or a new object; the caller's argument, if it is a parameter; whatever is stored in its
 * field; and last, every implementation of its type.
 *
 * <p>Making a lambda is not running it. It runs where its method is called, or where it is given to
 * one of the JDK's methods that {@linkplain Jdk#runsAtOnce run it at once}. So a task that is
 * handed to an executor holds nothing of its sender's.
 */
final class Calls {
  private static final int MAX_ORIGINS = 8;
  private static final int MAX_LAMBDAS = 32;

  /** Among more targets than this, a call counts as two guesses. */
  private static final int FEW = 3;

  private final Model model;
  private final Program program;
  private final Takes takes;
  private final Waits waits;
  private final Effects effects;
  private final Map<String, List<Member>> abstractMethods = new HashMap<>();
  private int nestedLambdas;

  Calls(Model model, Takes takes, Effects effects) {
    this.model = model;
    this.takes = takes;
    this.effects = effects;
    program = model.program();
    waits = new Waits(model);
  }

  /** Follows each step of a method. */
  void read(Summary summary) {
    Method method = summary.method;
    int suppressed = model.suppressions().in(method);
    // A method that lets go of its caller's lock may do anything meanwhile.
    if (method.steps().stream().anyMatch(Calls::releasesCallersLock)) {
      return;
    }
    for (Step step : method.steps()) {
      Action action = null;
      if (step.opcode() == Opcodes.MONITORENTER) {
        action = takes.of(step);
      } else if (step.isCall() && matters(step)) {
        action = call(step);
      } else if (step.isLambda()
          && step.operands().stream().anyMatch(value -> Api.isLock(value.type()))) {
        supplyLocks(summary, step, suppressed);
      }
      if (action != null) {
        List<Hold> held = held(step);
        Effect effect = new Effect(
            action,
            held,
            new Chain(step.site(), null),
            0,
            held.size(),
            suppressed,
            false,
            step.needs());
        if (action instanceof Call call) {
          follow(summary, effect, call);
        } else {
          effects.arrive(summary, effect);
        }
      }
    }
  }

  private Call call(Step step) {
    List<Value> operands = new ArrayList<>(step.operands().size());
    step.operands().forEach(operand -> operands.add(model.paths().plain(operand)));
    return new Call(
        step.opcode(),
        step.member(),
        operands.equals(step.operands()) ? step.operands() : operands);
  }

  /** Wherever a lambda runs, its maker knows which locks it has captured. */
  private void supplyLocks(Summary maker, Step lambda, int suppressed) {
    Method body = program.resolve(lambda.member(), maker.method.owner());
    if (body != null && !Api.isImplementation(body.owner().name())) {
      Call call = call(lambda);
      Chain chain = new Chain(lambda.site(), null);
      link(
          maker,
          new Effect(call, List.of(), chain, 0, 0, suppressed, true, lambda.needs()),
          body,
          call.operands());
    }
  }

  private static boolean releasesCallersLock(Step step) {
    return step.isCall()
        && Jdk.releases(step)
        && step.site().method().steps().stream()
            .noneMatch(take -> take.site().index() < step.site().index() && Jdk.acquires(take));
  }

  private boolean matters(Step step) {
    return !step.member().owner().startsWith("java/lang/String") && !waits.isKnownComplete(step);
  }

  private List<Hold> held(Step step) {
    List<Hold> held = new ArrayList<>(step.held().size());
    for (Step acquisition : step.held()) {
      Take take = takes.of(acquisition);
      if (take == null && Api.yieldsGuard(acquisition.member())) {
        take =
            new Take(Action.Family.INTERLOCK, Opaque.UNKNOWN, null, false, Action.Patience.FOREVER);
      }
      if (take != null) {
        held.add(new Hold(take, acquisition.site(), model.guards().accessors(acquisition)));
      }
    }
    return List.copyOf(held);
  }

  /** Follows a call that {@code from} makes at the end of {@code via}. */
  void follow(Summary from, Effect via, Call call) {
    Member member = call.member();
    Take take = takes.of(member, call.operands(), via.chain().last());
    if (take != null) {
      effects.arrive(from, via.with(take));
      runFunctions(from, via.under(new Hold(take, via.chain().last(), List.of())), call);
    } else if (Api.passesPoint(member)) {
      effects.arrive(from, via.with(new Action.Point(member)));
      if (member.descriptor().endsWith("Runnable;)V")) {
        // Unless a test has parked it, the continuation runs at once.
        dispatch(
            from,
            via,
            new Call(Opcodes.INVOKEINTERFACE, Jdk.RUN, call.operands().subList(2, 3)));
      }
    } else if (waits.isWait(member)) {
      effects.arrive(from, via.with(new Action.Wait(member)));
    } else if (Jdk.runsAtOnce(member)) {
      runFunctions(from, via, call);
    } else if (!Api.isImplementation(member.owner())) {
      dispatch(from, via, call);
    }
  }

  private void runFunctions(Summary from, Effect via, Call call) {
    Type[] types = Type.getArgumentTypes(call.member().descriptor());
    int first = call.operands().size() - types.length;
    for (int i = 0; i < types.length && first >= 0; i++) {
      Member function = functionalMethod(types[i].getInternalName());
      if (function != null) {
        boolean iterates = first > 0 && call.member().name().equals("forEach");
        Value argument =
            iterates ? new Value.Element(call.operands().get(0).bounded()) : Opaque.UNKNOWN;
        List<Value> operands = new ArrayList<>(List.of(call.operands().get(first + i)));
        operands.addAll(
            Collections.nCopies(Type.getArgumentCount(function.descriptor()), argument));
        dispatch(
            from,
            i == 0 ? underAttempt(via, call) : via,
            new Call(Opcodes.INVOKEINTERFACE, function, operands));
      }
    }
  }

  /** In {@code tryLock().ifPresent(action)}, the action runs under the lock. */
  private Effect underAttempt(Effect via, Call call) {
    if (call.operands().get(0) instanceof Made attempt
        && Api.isOptionalGuard(attempt)
        && call.member().name().matches("ifPresent.*|map")
        && call.operands().get(1) instanceof Made action
        && model.guards().staysOpenIn(action)) {
      Site site = via.chain().last();
      Take take = takes.of(attempt.member(), attempt.arguments(), attempt.site());
      return take == null ? via : via.under(new Hold(take, site, List.of(attempt.site())));
    }
    return via;
  }

  /**
   * Returns the one method that an interface leaves to its implementations, if it is functional.
   */
  private @Nullable Member functionalMethod(String face) {
    List<Member> methods = abstractMethods.computeIfAbsent(face, key -> {
      ClassInfo type = face.contains("/") ? program.find(face) : null;
      if (type == null || !type.is(Opcodes.ACC_INTERFACE) || face.equals("java/lang/Iterable")) {
        return List.of();
      }
      return program.ancestors(face).stream()
          .map(program::find)
          .flatMap(ancestor -> ancestor == null ? null : ancestor.methods().stream())
          .filter(method -> method.is(Opcodes.ACC_ABSTRACT))
          .map(Method::member)
          .filter(member -> !member.name().equals("equals"))
          .toList();
    });
    return methods.size() == 1 ? methods.get(0) : null;
  }

  private void dispatch(Summary from, Effect via, Call call) {
    Method declared = program.resolve(call.member(), via.chain().last().method().owner());
    if (declared != null && Program.isBound(call.opcode(), declared)) {
      link(from, via, declared, call.operands());
    } else if (call.opcode() == Opcodes.INVOKESTATIC || call.opcode() == Opcodes.INVOKESPECIAL) {
      return;
    } else if (isExact(call.operands().get(0))) {
      on((Made) call.operands().get(0), from, via, call);
    } else if (isLeftToCaller(from, call)) {
      effects.arrive(from, via.with(call));
    } else {
      guess(from, via, call);
    }
  }

  private boolean isLeftToCaller(Summary from, Call call) {
    if (!(call.operands().get(0) instanceof Parameter receiver)
        || receiver.method() != from.method
        || receiver.isThis()) {
      return false;
    }
    String owner = call.member().owner();
    return functionalMethod(owner) != null
        || !model.uses().lambdas(owner).isEmpty()
        || program.implementations(call.member()).size() > 1;
  }

  private static boolean isExact(Value receiver) {
    return receiver instanceof Made made && made.how() != How.CALL;
  }

  /** Follows a call whose receiver is not known for certain. */
  void guess(Summary from, Effect via, Call call) {
    Value receiver = call.operands().get(0);
    List<Value> origins = model.origins().of(receiver);
    List<Value> known = origins.stream()
        .filter(origin -> isExact(origin) || origin instanceof Parameter)
        .toList();
    if (known.size() == origins.size() && known.size() <= MAX_ORIGINS) {
      onOrigins(known, from, via.guessing(doubt(known.size())), call);
      return;
    }
    List<Made> lambdas = model.uses().lambdas(call.member().owner());
    if (!program.hasCode(call.member().owner())) {
      if (known.size() <= MAX_ORIGINS) {
        onOrigins(known, from, via.guessing(doubt(origins.size())), call);
      }
      onAny(call.member(), 0, from, via, call);
    } else if (onAny(call.member(), lambdas.size(), from, via, call)
        && lambdas.size() <= MAX_LAMBDAS) {
      int targets = lambdas.size() + program.implementations(call.member()).size();
      for (Made lambda : lambdas) {
        on((Made) model.paths().plain(lambda), from, via.guessing(doubt(targets)), call);
      }
    }
  }

  private void onOrigins(List<Value> origins, Summary from, Effect via, Call call) {
    for (Value origin : origins) {
      if (origin instanceof Parameter self) {
        String type = self.method().owner().name();
        if (program.isSubtype(type, call.member().owner())) {
          onAny(inClass(type, call.member()), 0, from, via, call);
        }
      } else {
        on((Made) origin, from, via, call);
      }
    }
  }

  /**
   * Links every implementation. Inside a library that knows nothing of Interlock, none is guessed.
   */
  private boolean onAny(Member member, int lambdas, Summary from, Effect via, Call call) {
    List<Method> targets = program.implementations(member);
    int doubt = doubt(targets.size() + lambdas);
    if (doubt > 0 && !via.chain().last().method().owner().isIndexed()) {
      return false;
    }
    if (targets.size() == 1) {
      link(from, via.guessing(doubt), targets.get(0), call.operands());
    } else if (!targets.isEmpty()) {
      effects.link(from, effects.ofAny(member, targets), via.guessing(doubt), call.operands());
    }
    return true;
  }

  private static int doubt(int targets) {
    return targets <= 1 ? 0 : targets <= FEW ? 1 : 2;
  }

  private void on(Made receiver, Summary from, Effect via, Call call) {
    Member member = call.member();
    List<Value> operands = call.operands();
    if (receiver.how() == How.LAMBDA && receiver.face().name().equals(member.name())) {
      runLambda(receiver, from, via, operands.subList(1, operands.size()));
      return;
    }
    Method target = program.resolve(inClass(receiver.type(), member));
    if (target != null) {
      link(from, via, target, operands);
    }
  }

  /** A method reference may name a function's own method, and so, through a field, itself. */
  private void runLambda(Made lambda, Summary from, Effect via, List<Value> arguments) {
    List<Value> operands = new ArrayList<>();
    if (lambda.member().name().equals("<init>")) {
      operands.add(Opaque.UNKNOWN);
    }
    operands.addAll(lambda.arguments());
    operands.addAll(arguments);
    int expected = Type.getArgumentCount(lambda.member().descriptor())
        + (lambda.opcode() == Opcodes.INVOKESTATIC ? 0 : 1);
    if (operands.size() == expected && nestedLambdas < 3) {
      nestedLambdas++;
      follow(from, via, new Call(lambda.opcode(), lambda.member(), operands));
      nestedLambdas--;
    }
  }

  private void link(Summary from, Effect via, Method target, List<Value> operands) {
    if (!target.steps().isEmpty()) {
      effects.link(from, effects.of(target), via, operands);
    }
  }

  private static Member inClass(String type, Member member) {
    return new Member(type, member.name(), member.descriptor());
  }
}
