package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.effect.Action;
import dev.interlock.check.internal.effect.Action.Patience;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Effect;
import dev.interlock.check.internal.effect.Effects;
import dev.interlock.check.internal.program.DeclaredLock;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.program.Program;
import dev.interlock.finding.Kind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Finds the code that runs on event loops, and reports what it must not do there. */
final class LoopRule {
  private static final String NETTY = "io/netty/";
  private static final String CONTEXT = NETTY + "channel/ChannelHandlerContext";
  private static final Set<String> LOOPS =
      Set.of(Api.EVENT_LOOP, NETTY + "channel/EventLoop", NETTY + "channel/EventLoopGroup");
  private static final Set<String> SUBMITS =
      Set.of("execute", "submit", "schedule", "scheduleAtFixedRate", "scheduleWithFixedDelay");
  private static final Set<String> CALLBACKS =
      Set.of(("handlerAdded handlerRemoved exceptionCaught userEventTriggered channelRegistered"
              + " channelUnregistered channelActive channelInactive channelRead channelRead0"
              + " channelReadComplete channelWritabilityChanged channelIdle bind connect disconnect"
              + " close deregister read write flush decode decodeLast encode")
          .split(" "));

  private final Model model;
  private final Program program;
  private final Verdicts verdicts;

  /** Each method that a loop runs, and whether the futures that it waits for may be complete. */
  private final Map<Method, Boolean> roots = new LinkedHashMap<>();

  LoopRule(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
    program = model.program();
    List<Method> methods = program.checkedMethods().stream()
        .filter(method -> !method.owner().name().contains(NETTY))
        .toList();
    Set<String> offloaded = new HashSet<>();
    for (Method method : methods) {
      for (Step step : method.steps()) {
        if (step.isCall()) {
          addTasks(step);
          addOffloadedHandlers(step, offloaded);
        }
      }
    }
    for (Method method : methods) {
      if (!method.is(Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ABSTRACT)
          && (isAnnotated(method)
              || (isCallback(method) && !offloaded.contains(method.owner().name())))) {
        roots.put(method, false);
      }
    }
  }

  Set<Method> roots() {
    return roots.keySet();
  }

  private boolean isAnnotated(Method method) {
    return program.overridden(method).stream()
        .anyMatch(declared -> declared.marks().onEventLoop()
            || (declared.owner().marks().onEventLoop()
                && !declared.isInitialiser()
                && !declared.is(Opcodes.ACC_PRIVATE)));
  }

  /** Netty's classes may be absent, so a callback is known by its name and its first parameter. */
  private boolean isCallback(Method method) {
    Member member = method.member();
    boolean named = member.name().equals("initChannel")
        || (CALLBACKS.contains(member.name())
            && member.descriptor().startsWith("(L" + CONTEXT + ";"));
    return named
        && !method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)
        && program.ancestors(member.owner()).stream().anyMatch(name -> name.startsWith(NETTY));
  }

  /** A handler that is added with an executor group of its own does not run on the loop. */
  private void addOffloadedHandlers(Step call, Set<String> offloaded) {
    if (call.member().owner().equals(NETTY + "channel/ChannelPipeline")
        && call.member()
            .descriptor()
            .startsWith("(L" + NETTY + "util/concurrent/EventExecutorGroup;")) {
      Value handlers = model.paths().plain(call.last());
      for (Value value : List.of(handlers, new Value.Element(handlers))) {
        for (Value origin : model.origins().of(value)) {
          offloaded.addAll(program.ancestors(origin.type()));
        }
      }
    }
  }

  private void addTasks(Step call) {
    String name = call.member().name();
    if (call.operands().size() < 2) {
      return;
    }
    boolean submitted = SUBMITS.contains(name) && isLoop(call.operands().get(0));
    boolean continued = isStage(call.member())
        ? name.endsWith("Async")
            ? isLoop(call.last())
            : completesOnLoop(call.operands().get(0))
        : (Api.passesPoint(call.member()) && isLoop(call.operands().get(1)))
            || (name.equals("addListener") && call.member().owner().startsWith(NETTY + "channel/"));
    if (submitted || continued) {
      for (Value operand : call.operands()) {
        if (operand instanceof Made task && task.how() != How.CALL) {
          addTask(task, continued);
        }
      }
    }
  }

  private void addTask(Made task, boolean continued) {
    Method body = task.how() == How.LAMBDA
        ? program.onlyTarget(task.opcode(), task.member(), task.site().method().owner())
        : program.resolve(new Member(task.member().owner(), "run", "()V"));
    if (body != null && body.owner().isChecked()) {
      roots.merge(body, continued, Boolean::logicalAnd);
    }
  }

  private static boolean isStage(Member call) {
    return call.owner().equals(Jdk.STAGE)
        || call.owner().equals("java/util/concurrent/CompletableFuture");
  }

  private boolean completesOnLoop(Value stage) {
    if (!(stage instanceof Made made) || made.arguments().isEmpty()) {
      return false;
    }
    Member call = made.member();
    if (call.is(Api.OFFLOAD, "call") || Api.passesPoint(call) || call.name().endsWith("Async")) {
      return isLoop(made.arguments().get(made.arguments().size() - 1));
    }
    return isStage(call)
        && !call.name().contains("Compose")
        && completesOnLoop(made.arguments().get(0));
  }

  private boolean isLoop(Value executor) {
    Value plain = model.paths().plain(executor);
    return isLoopItself(executor)
        || model.origins().of(plain).stream().allMatch(LoopRule::isLoopItself);
  }

  private static boolean isLoopItself(Value value) {
    return LOOPS.contains(value.type())
        || (value instanceof Made made && made.member().is(CONTEXT, "executor"));
  }

  void judge(Effects effects) {
    roots.forEach((root, continued) -> {
      Set<Object> reported = new HashSet<>();
      for (Effect effect : effects.of(root).effects()) {
        if (effect.action() instanceof Take take
            && take.id() instanceof DeclaredLock lock
            && !lock.brief()
            && !effect.detached()
            && take.patience() != Patience.NONE) {
          report(
              effect,
              "takes " + lock.label(),
              "Run the call with Offload and resume on the loop. If nobody holds " + lock.label()
                  + " for long, declare it with LockOption.BRIEF.",
              reported);
        } else if (effect.action() instanceof Action.Wait wait && !continued) {
          report(
              effect,
              "waits in " + wait.call().label(),
              "Continue in a callback of the future, or run the call with Offload.",
              reported);
        }
      }
    });
  }

  /**
   * Reports the nearest lock and the nearest wait of each call, since one fix cures the rest too.
   */
  private void report(Effect effect, String what, String advice, Set<Object> reported) {
    List<Site> stack = effect.chain().stack();
    if (reported.add(
        List.of(effect.chain().first(), effect.action().getClass(), effect.suppressed()))) {
      String outer = Verdicts.method(effect.chain().first());
      String inner = Verdicts.method(effect.chain().last());
      verdicts.report(
          Kind.BLOCKED_LOOP,
          outer + " runs on an event loop and " + what + (inner.equals(outer) ? "" : " in " + inner)
              + ".",
          advice,
          stack);
    }
  }
}
