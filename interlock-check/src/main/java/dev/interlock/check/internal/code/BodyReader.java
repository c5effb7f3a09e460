package dev.interlock.check.internal.code;

import static org.objectweb.asm.Opcodes.*;

import dev.interlock.check.internal.code.Value.Opaque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/** Turns a method's instructions into its {@link Step}s, each with the JDK locks held there. */
final class BodyReader {
  private static final long MAX_FRAME_SLOTS = 50_000_000;

  private final Method method;
  private final MethodNode code;
  private final AbstractInsnNode[] instructions;
  private final int[] lines;
  private final int[] bypasses;
  private final @Nullable Site[] sites;
  private final Expressions expressions;
  private int firstLine;
  private boolean obtainsGuard;

  BodyReader(Method method, MethodNode code, InlinedLines inlined) {
    this.method = method;
    this.code = code;
    instructions = code.instructions.toArray();
    lines = new int[instructions.length];
    bypasses = Branches.bypasses(code.instructions);
    sites = new Site[instructions.length];
    expressions = new Expressions(method, at -> site(code.instructions.indexOf(at)));
    int line = 0;
    for (int i = 0; i < instructions.length; i++) {
      if (instructions[i] instanceof LineNumberNode number) {
        line = inlined.inSource(number.line);
        firstLine = firstLine == 0 ? line : firstLine;
      } else if (instructions[i] instanceof MethodInsnNode call) {
        obtainsGuard |= Api.yieldsGuard(Expressions.member(call));
      }
      lines[i] = line;
    }
  }

  void read() throws AnalyzerException {
    if ((long) instructions.length * (code.maxLocals + code.maxStack) > MAX_FRAME_SLOTS) {
      throw new AnalyzerException(null, "it has too many instructions and variables");
    }
    Analyzer<Value> analyzer = new Analyzer<>(expressions) {
      @Override
      protected Frame<Value> newFrame(int locals, int stack) {
        return new Expressions.ConstructingFrame(locals, stack);
      }

      @Override
      protected Frame<Value> newFrame(Frame<? extends Value> frame) {
        return new Expressions.ConstructingFrame(frame);
      }
    };
    Frame<Value>[] frames = analyzer.analyze(method.owner().name(), code);
    List<Step> steps = steps(frames);
    Branches branches = new Branches(code.instructions, analyzer);
    branches.markConditions(steps);
    branches.markPending(steps);
    Flow flow = null;
    if (obtainsGuard || steps.stream().anyMatch(Jdk::releases)) {
      flow = new Flow(code, analyzer, steps);
      holdJdkLocks(flow, steps);
    }
    if (method.is(ACC_SYNCHRONIZED)) {
      Step enter = enterOwnMonitor();
      steps.forEach(step -> step.hold(enter));
      steps.add(0, enter);
    }
    method.define(List.copyOf(steps), obtainsGuard ? flow : null);
  }

  private List<Step> steps(@Nullable Frame<Value>[] frames) {
    List<Step> steps = new ArrayList<>();

    for (int i = 0; i < instructions.length; i++) {
      Frame<Value> frame = frames[i];
      int opcode = instructions[i].getOpcode();
      if (frame == null || opcode < 0) {
        continue;
      }
      Step step = step(i, frame);
      if (step != null) {
        steps.add(step);
      }
    }
    return steps;
  }

  private @Nullable Step step(int index, Frame<Value> frame) {
    AbstractInsnNode instruction = instructions[index];
    int opcode = instruction.getOpcode();
    Member member = Member.NONE;
    List<Value> operands;
    Value result = Opaque.UNKNOWN;
    if (instruction instanceof MethodInsnNode call) {
      member = Expressions.member(call);
      operands = Expressions.top(
          frame, Type.getArgumentCount(call.desc) + (opcode == INVOKESTATIC ? 0 : 1));
      result = call.name.equals("<init>")
          ? Expressions.constructed(call, operands)
          : expressions.naryOperation(call, operands);
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      operands = Expressions.top(frame, Type.getArgumentCount(dynamic.desc));
      result = expressions.naryOperation(dynamic, operands);
      if (!(result instanceof Value.Made lambda)) {
        return null;
      }
      member = lambda.member();
    } else if (instruction instanceof FieldInsnNode access && matters(access)) {
      member = Expressions.member(access);
      operands = Expressions.top(frame, opcode == GETSTATIC ? 0 : opcode == PUTFIELD ? 2 : 1);
    } else if (opcode == AASTORE) {
      operands = Expressions.top(frame, 3);
    } else if (opcode == MONITORENTER || opcode == MONITOREXIT || opcode == ARETURN) {
      operands = Expressions.top(frame, 1);
    } else {
      return null;
    }
    return new Step(site(index), opcode, member, operands, result);
  }

  private boolean matters(FieldInsnNode access) {
    return obtainsGuard
        || switch (access.getOpcode()) {
          case GETSTATIC -> !access.owner.equals(method.owner().name());
          case PUTSTATIC -> true;
          case PUTFIELD -> Expressions.isReference(access.desc.charAt(0));
          default -> false;
        };
  }

  /** A lock that the method never releases is left out: a callee may release it at any point. */
  private static void holdJdkLocks(Flow flow, List<Step> steps) {
    for (Step take : steps) {
      if (Jdk.acquires(take) && steps.stream().anyMatch(step -> Jdk.releases(step, take))) {
        flow.follow(take, step -> Jdk.releases(step, take)).mark();
      }
    }
  }

  private Step enterOwnMonitor() {
    Value monitor = method.isStatic()
        ? new Value.ClassObject(method.owner().name())
        : new Value.Parameter(method, 0);
    Site entry = new Site(method, -1, firstLine, 0);
    return new Step(entry, MONITORENTER, Member.NONE, List.of(monitor), Opaque.UNKNOWN);
  }

  private Site site(int index) {
    Site site = sites[index];
    if (site == null) {
      site = new Site(method, index, lines[index], bypasses[index]);
      sites[index] = site;
    }
    return site;
  }
}
