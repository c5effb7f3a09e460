package dev.interlock.check.internal.code;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.Frame;

/** Which steps of a method depend on which of its tests. */
final class Branches {
  private static final int MAX_TESTED = 8;

  /** The cases of a switch each return, but only one test picks among them. */
  private static final int MAX_COUNTED_RETURNS = 2;

  private final InsnList instructions;
  private final Analyzer<Value> analyzer;

  Branches(InsnList instructions, Analyzer<Value> analyzer) {
    this.instructions = instructions;
    this.analyzer = analyzer;
  }

  /**
   * Counts, for each instruction, the ways in which the method can pass it by: the places beyond it
   * that an earlier jump leads to, and the earlier returns. To throw is no such way.
   */
  static int[] bypasses(InsnList instructions) {
    int[] counts = new int[instructions.size()];
    TreeSet<Integer> targets = new TreeSet<>();
    int returns = 0;
    int index = 0;
    for (AbstractInsnNode instruction : instructions) {
      while (!targets.isEmpty() && targets.first() <= index) {
        targets.pollFirst();
      }
      counts[index++] = targets.size() + Math.min(returns, MAX_COUNTED_RETURNS);
      returns += isReturn(instruction.getOpcode()) ? 1 : 0;
      int furthest = 0;
      for (AbstractInsnNode label : Flow.targets(instruction)) {
        furthest = Math.max(furthest, instructions.indexOf(label));
      }
      if (furthest >= index) {
        targets.add(furthest);
      }
    }
    return counts;
  }

  /** Tells each step the values of boolean parameters that it needs in order to run. */
  void markConditions(List<Step> steps) {
    testsOfParameters().forEach((parameter, tests) -> {
      for (boolean value : new boolean[] {true, false}) {
        BitSet reached = reach(0, tests, value, instruction -> false);
        for (Step step : steps) {
          if (!reached.get(step.site().index())) {
            step.need(new Condition(parameter, !value));
          }
        }
      }
    });
  }

  /** Tells each {@code isDone} that is tested at once what can run while the answer stays no. */
  void markPending(List<Step> steps) {
    int asked = 0;
    for (Step step : steps) {
      int next = step.site().index() + 1;
      if (step.isCall()
          && step.member().name().equals("isDone")
          && isTest(next)
          && asked++ < MAX_TESTED) {
        BitSet test = new BitSet();
        test.set(next);
        step.setIfFalse(reach(next, test, false, Branches::endsPending));
      }
    }
  }

  private static boolean endsPending(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && (call.owner.contains("Future") || call.owner.contains("Promise"))
        && call.name.matches("complete.*|cancel|get|join|await.*|sync.*");
  }

  private Map<Value, BitSet> testsOfParameters() {
    Map<Value, BitSet> tests = new LinkedHashMap<>();
    for (int i = 0; i < instructions.size(); i++) {
      Frame<Value> frame = analyzer.getFrames()[i];
      if (frame != null
          && isTest(i)
          && Expressions.top(frame, 1).get(0) instanceof Value.Parameter parameter
          && (tests.size() < MAX_TESTED || tests.containsKey(parameter))) {
        tests.computeIfAbsent(parameter, absent -> new BitSet()).set(i);
      }
    }
    return tests;
  }

  private boolean isTest(int index) {
    int opcode = index < instructions.size() ? instructions.get(index).getOpcode() : -1;
    return opcode == IFEQ || opcode == IFNE;
  }

  /** Returns what can run from {@code start} up to each end, if those tests all find one value. */
  private BitSet reach(int start, BitSet tests, boolean value, Predicate<AbstractInsnNode> isEnd) {
    BitSet reached = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(start));
    for (Integer index = pending.poll(); index != null; index = pending.poll()) {
      if (index >= instructions.size() || reached.get(index)) {
        continue;
      }
      reached.set(index);
      AbstractInsnNode instruction = instructions.get(index);
      if (isEnd.test(instruction)) {
        continue;
      }
      boolean jumps = value == (instruction.getOpcode() == IFNE);
      if (!tests.get(index) || jumps) {
        Flow.targets(instruction).forEach(label -> pending.add(instructions.indexOf(label)));
      }
      if (tests.get(index) ? !jumps : fallsThrough(instruction)) {
        pending.add(index + 1);
      }
      List<TryCatchBlockNode> handlers = analyzer.getHandlers(index);
      if (handlers != null) {
        handlers.forEach(handler -> pending.add(instructions.indexOf(handler.handler)));
      }
    }
    return reached;
  }

  private static boolean fallsThrough(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return instruction instanceof JumpInsnNode
        ? opcode != GOTO
        : Flow.targets(instruction).isEmpty()
            && !isReturn(opcode)
            && opcode != ATHROW
            && opcode != RET;
  }

  private static boolean isReturn(int opcode) {
    return opcode >= IRETURN && opcode <= RETURN;
  }
}
