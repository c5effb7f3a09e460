package dev.interlock.check.internal.code;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;

/**
 * The paths through one method, to tell where a lock is held.
 *
 * <p>A state is an instruction, whether the lock is held, and what is known of a few boolean
 * variables, so that {@code finally { if (!handedOver) guard.close(); }} is understood. Only calls
 * and {@code throw} raise exceptions.
 */
public final class Flow {
  private static final int MAX_FLAGS = 3;
  private static final int HELD = 1;
  private static final int STATE_BITS = 1 + 2 * MAX_FLAGS;
  private static final int IS_FALSE = 1;
  private static final int IS_TRUE = 2;
  private static final Set<String> CATCHES_ALL =
      Set.of("java/lang/Throwable", "java/lang/Exception", "java/lang/RuntimeException");

  private final InsnList instructions;
  private final Analyzer<Value> analyzer;
  private final @Nullable Step[] steps;
  private final List<Integer> flags = new ArrayList<>();

  Flow(MethodNode code, Analyzer<Value> analyzer, List<Step> body) {
    instructions = code.instructions;
    this.analyzer = analyzer;
    steps = new Step[instructions.size()];
    body.forEach(step -> steps[step.site().index()] = step);
    // The flag that guards a release is tested last.
    for (AbstractInsnNode at = instructions.getLast(); at != null; at = at.getPrevious()) {
      int variable = testedVariable(at);
      if (variable >= 0 && flags.size() < MAX_FLAGS && !flags.contains(variable)) {
        flags.add(variable);
      }
    }
  }

  /** Follows the lock that {@code take} acquires, up to the steps that release it. */
  public Span follow(Step take, Predicate<Step> releases) {
    Span span = new Span(take, releases);
    span.reach(0, 0);
    for (Integer next = span.pending.poll(); next != null; next = span.pending.poll()) {
      span.advance(next >> STATE_BITS, next & ((1 << STATE_BITS) - 1));
    }
    return span;
  }

  /** Returns the class that the result of a step is cast to, or that of {@code Object}. */
  public String castOf(Step step) {
    AbstractInsnNode next = instructions.get(step.site().index()).getNext();
    for (int ahead = 0; next != null && ahead < 4; next = next.getNext()) {
      if (next instanceof TypeInsnNode cast && cast.getOpcode() == CHECKCAST) {
        return cast.desc;
      }
      // Kotlin puts a null check before the cast: DUP, LDC, INVOKESTATIC.
      int opcode = next.getOpcode();
      if (opcode >= 0 && opcode != (ahead == 0 ? DUP : ahead == 1 ? LDC : INVOKESTATIC)) {
        break;
      }
      ahead += opcode >= 0 ? 1 : 0;
    }
    return Jdk.OBJECT;
  }

  static List<LabelNode> targets(AbstractInsnNode instruction) {
    if (instruction instanceof JumpInsnNode jump) {
      return List.of(jump.label);
    }
    if (instruction instanceof TableSwitchInsnNode table) {
      return with(table.labels, table.dflt);
    }
    return instruction instanceof LookupSwitchInsnNode lookup
        ? with(lookup.labels, lookup.dflt)
        : List.of();
  }

  private static List<LabelNode> with(List<LabelNode> cases, LabelNode otherwise) {
    List<LabelNode> all = new ArrayList<>(cases);
    all.add(otherwise);
    return all;
  }

  private static int testedVariable(AbstractInsnNode at) {
    return (at.getOpcode() == IFEQ || at.getOpcode() == IFNE)
            && at.getPrevious() instanceof VarInsnNode load
            && load.getOpcode() == ILOAD
        ? load.var
        : -1;
  }

  private int known(int state, int variable) {
    int flag = flags.indexOf(variable);
    return flag < 0 ? 0 : (state >> (1 + 2 * flag)) & 3;
  }

  private int knowing(int state, int variable, int fact) {
    int flag = flags.indexOf(variable);
    return flag < 0 ? state : (state & ~(3 << (1 + 2 * flag))) | fact << (1 + 2 * flag);
  }

  /** Where one acquisition's lock is held. */
  public final class Span {
    private final Step take;
    private final Predicate<Step> releases;
    private final boolean optional;
    private final BitSet seen = new BitSet();
    private final Deque<Integer> pending = new ArrayDeque<>();
    private final BitSet held = new BitSet();
    private final BitSet free = new BitSet();
    private boolean leaksOnReturn;
    private @Nullable Step leaksOnThrow;

    private Span(Step take, Predicate<Step> releases) {
      this.take = take;
      this.releases = releases;
      optional = Api.isOptionalGuard(take.result());
    }

    /** Returns whether the lock is held at a step on every path. */
    public boolean holdsAt(Step step) {
      int index = step.site().index();
      return index >= 0 && held.get(index) && !free.get(index);
    }

    /** Returns whether the lock is held on none of the paths that reach a step. */
    public boolean isFreeAt(Step step) {
      int index = step.site().index();
      return index >= 0 && free.get(index) && !held.get(index);
    }

    /** Returns whether some path ends, other than by a failing call, with the lock held. */
    public boolean leaksOnReturn() {
      return leaksOnReturn;
    }

    /** Returns a call whose exception leaves the method with the lock held. */
    public @Nullable Step leaksOnThrow() {
      return leaksOnThrow;
    }

    /** Records the acquisition in each step that it is held at. */
    public void mark() {
      for (Step step : steps) {
        if (step != null && holdsAt(step)) {
          step.hold(take);
        }
      }
    }

    private void reach(int index, int state) {
      int key = index << STATE_BITS | state;
      if (index < steps.length && !seen.get(key)) {
        seen.set(key);
        pending.add(key);
        ((state & HELD) != 0 ? held : free).set(index);
      }
    }

    private void advance(int index, int before) {
      AbstractInsnNode instruction = instructions.get(index);
      int opcode = instruction.getOpcode();
      Step step = steps[index];
      int state = step != null && releases.test(step) ? before & ~HELD : before;
      if (opcode == ATHROW || (step != null && step.isCall() && !Jdk.isHarmless(step.member()))) {
        raise(index, state);
      }
      if (opcode >= IRETURN && opcode <= RETURN) {
        boolean handedOver = step != null && step.last().comesFrom(take.site());
        leaksOnReturn |= (state & HELD) != 0 && !handedOver;
      } else if (instruction instanceof JumpInsnNode jump && opcode != GOTO) {
        branch(jump, instructions.indexOf(jump.label), state, true);
        branch(jump, index + 1, state, false);
      } else if (!targets(instruction).isEmpty()) {
        targets(instruction).forEach(label -> reach(instructions.indexOf(label), state));
      } else if (opcode != ATHROW && opcode != RET) {
        reach(index + 1, after(instruction, step, state));
      }
    }

    private int after(AbstractInsnNode instruction, @Nullable Step step, int state) {
      if (step != null && starts(step)) {
        return state | HELD;
      }
      if (instruction instanceof VarInsnNode store && store.getOpcode() == ISTORE) {
        int source = store.getPrevious() == null ? NOP : store.getPrevious().getOpcode();
        return knowing(
            state, store.var, source == ICONST_0 ? IS_FALSE : source == ICONST_1 ? IS_TRUE : 0);
      }
      return instruction instanceof IincInsnNode add ? knowing(state, add.var, 0) : state;
    }

    /** An optional guard counts from where it is unwrapped, and a JDK attempt from its test. */
    private boolean starts(Step step) {
      return optional
          ? Jdk.unwraps(step.member()) && step.result().comesFrom(take.site())
          : step == take && !Jdk.isAttempt(step.member());
    }

    private void branch(JumpInsnNode jump, int to, int state, boolean taken) {
      int opcode = jump.getOpcode();
      int index = instructions.indexOf(jump);
      boolean holding = (state & HELD) != 0;
      if (opcode == IFNULL || opcode == IFNONNULL) {
        Value tested = Expressions.top(analyzer.getFrames()[index], 1).get(0);
        if (!(holding && tested.comesFrom(take.site()) && taken == (opcode == IFNULL))) {
          reach(to, state);
        }
      } else if (opcode == IFEQ || opcode == IFNE) {
        test(steps[index - 1], testedVariable(jump), taken == (opcode == IFNE), to, state);
      } else {
        reach(to, state);
      }
    }

    private void test(@Nullable Step call, int variable, boolean outcome, int to, int state) {
      if (call == take) {
        reach(to, outcome ? state | HELD : state);
      } else if (call != null && (state & HELD) != 0 && asksWhetherHeld(call)) {
        if (outcome != call.member().name().equals("isEmpty")) {
          reach(to, state);
        }
      } else if (known(state, variable) != (outcome ? IS_FALSE : IS_TRUE)) {
        reach(to, knowing(state, variable, outcome ? IS_TRUE : IS_FALSE));
      }
    }

    private boolean asksWhetherHeld(Step call) {
      return Jdk.asksPresence(call.member()) && call.last().comesFrom(take.site());
    }

    private void raise(int index, int state) {
      List<TryCatchBlockNode> handlers = analyzer.getHandlers(index);
      for (TryCatchBlockNode handler : handlers == null ? List.<TryCatchBlockNode>of() : handlers) {
        reach(instructions.indexOf(handler.handler), state);
        if (handler.type == null || CATCHES_ALL.contains(handler.type)) {
          return;
        }
      }
      if ((state & HELD) != 0 && steps[index] == null) {
        leaksOnReturn = true;
      } else if ((state & HELD) != 0 && leaksOnThrow == null) {
        leaksOnThrow = steps[index];
      }
    }
  }
}
