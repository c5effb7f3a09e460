package dev.interlock.agent.internal.weave;

import dev.interlock.agent.internal.track.Event;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Builds and places calls to the bridge. A snippet may use up to five more stack slots. */
public final class Code {
  static final String HOOKS = "java/interlock/Hooks";
  static final String OBJECT_INT = "(Ljava/lang/Object;I)V";
  static final int EXTRA_STACK = 5;

  private Code() {}

  /** Returns a list of instructions. */
  public static InsnList of(AbstractInsnNode... instructions) {
    InsnList list = new InsnList();
    for (AbstractInsnNode instruction : instructions) {
      list.add(instruction);
    }
    return list;
  }

  /** Returns an instruction that has no operand. */
  public static AbstractInsnNode op(int opcode) {
    return new InsnNode(opcode);
  }

  /** Returns the load of a local variable that holds a reference. */
  public static AbstractInsnNode load(int local) {
    return new VarInsnNode(Opcodes.ALOAD, local);
  }

  /** Returns the push of a number. */
  public static AbstractInsnNode number(int value) {
    return value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value);
  }

  /** Returns the push of the subject of an event that needs none. */
  public static AbstractInsnNode noSubject() {
    return new LdcInsnNode("");
  }

  /** Returns the call of a static method of the bridge. */
  public static AbstractInsnNode hook(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, name, descriptor, false);
  }

  /** Returns the report of an event whose subject the instruction pushes. */
  public static InsnList event(Event event, AbstractInsnNode subject) {
    return eventOn(event, subject, op(Opcodes.ACONST_NULL));
  }

  /** Returns the report of an event whose subject and detail the instructions push. */
  public static InsnList eventOn(Event event, AbstractInsnNode... operands) {
    InsnList code = of(operands);
    code.add(number(event.number()));
    code.add(hook("event", "(Ljava/lang/Object;Ljava/lang/Object;I)V"));
    return code;
  }

  /** Puts code before all of a method, on the method's first line. */
  public static void atEntry(MethodNode method, InsnList code) {
    LineNumberNode first = firstLine(method);
    if (first != null) {
      LabelNode start = new LabelNode();
      code.insert(of(start, new LineNumberNode(first.line, start)));
    }
    method.instructions.insert(code);
  }

  /** Puts a copy of code without labels before each return. */
  static void atReturns(MethodNode method, InsnList code) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (isReturn(instruction)) {
        InsnList copy = new InsnList();
        for (AbstractInsnNode step : code) {
          copy.add(step.clone(new HashMap<>()));
        }
        method.instructions.insertBefore(instruction, copy);
      }
    }
  }

  /**
   * Runs code when an exception leaves a method that is not a constructor. The code can use no
   * local variable. Call this before {@link #atEntry}, whose code it should not cover.
   */
  static void atThrow(Woven type, MethodNode method, InsnList code) {
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    method.instructions.insert(start);
    method.instructions.add(handler);
    if (type.hasFrames()) {
      method.instructions.add(frame(new Object[0], "java/lang/Throwable"));
    }
    method.instructions.add(code);
    method.instructions.add(op(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  /**
   * Adds code at the end, for a jump with one object on the stack. It can use no local variable.
   */
  public static void atLabel(Woven type, MethodNode method, LabelNode label, InsnList code) {
    method.instructions.add(label);
    if (type.hasFrames()) {
      method.instructions.add(frame(new Object[0], "java/lang/Object"));
    }
    method.instructions.add(code);
  }

  /** Returns a frame that does not depend on the one before, so it belongs after all the others. */
  static FrameNode frame(Object[] locals, Object... stack) {
    return new FrameNode(Opcodes.F_FULL, locals.length, locals, stack.length, stack);
  }

  static boolean isReturn(AbstractInsnNode instruction) {
    return instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN;
  }

  static boolean isStatic(int access) {
    return (access & Opcodes.ACC_STATIC) != 0;
  }

  static @Nullable LineNumberNode firstLine(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode line) {
        return line;
      }
    }
    return null;
  }

  /** Returns the next instruction that the JVM would see, skipping labels, lines and frames. */
  static @Nullable AbstractInsnNode next(@Nullable AbstractInsnNode from) {
    AbstractInsnNode at = from == null ? null : from.getNext();
    while (at != null && at.getOpcode() < 0) {
      at = at.getNext();
    }
    return at;
  }
}
