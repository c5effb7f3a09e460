package dev.interlock.agent.internal.weave;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the loops of a class that wait for a flag, as in {@code while (!done) Thread.sleep(10)}.
 * Such a loop is short, pauses or is empty, and makes one test. With a second test, such as a
 * time-out, some schedule gets past it while the flag is still unset. A loop that counts what it
 * tests is at work, and waits for nobody.
 */
final class PollingLoops {
  private static final Set<String> PAUSES =
      Set.of("sleep", "yield", "onSpinWait", "park", "parkNanos", "sleepUninterruptibly");
  private static final Set<String> ATOMIC_TESTS = Set.of("get", "compareAndSet", "getAndSet");
  private static final int NAME_AND_TYPE = 12;
  private static final int JUMP_BYTES = 3;
  private static final int MAX_INSTRUCTIONS = 32;

  /** The names of the methods that pause, the class's own wrappers included. */
  private final Set<String> pauses = new HashSet<>(PAUSES);

  PollingLoops(ClassNode type) {
    for (MethodNode method : type.methods) {
      if (method.instructions.size() <= MAX_INSTRUCTIONS && callsPause(method)) {
        pauses.add(method.name);
      }
    }
  }

  /** Decodes no code, since few classes get past this. */
  static boolean mayBeIn(ClassReader reader, byte[] bytes) {
    return namesPause(reader) || mayHaveEmptyLoop(bytes, reader.header);
  }

  /** Looks for the offset of a branch over one short jump backwards, and then that jump. */
  private static boolean mayHaveEmptyLoop(byte[] bytes, int start) {
    for (int i = start; i < bytes.length - 1; i++) {
      if (bytes[i] == (byte) Opcodes.GOTO
          && bytes[i + 1] == -1
          && bytes[i - 1] == 2 * JUMP_BYTES
          && bytes[i - 2] == 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean namesPause(ClassReader reader) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int i = 1; i < reader.getItemCount(); i++) {
      int offset = reader.getItem(i);
      if (offset > 0
          && reader.readByte(offset - 1) == NAME_AND_TYPE
          && PAUSES.contains(reader.readUTF8(offset, buffer))) {
        return true;
      }
    }
    return false;
  }

  private static boolean callsPause(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call && PAUSES.contains(call.name)) {
        return true;
      }
    }
    return false;
  }

  /** Returns, for each such loop of a method, the instruction that reads what it tests. */
  List<AbstractInsnNode> testedIn(MethodNode method) {
    List<AbstractInsnNode> tested = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof JumpInsnNode back
          && method.instructions.indexOf(back.label) < method.instructions.indexOf(back)) {
        JumpInsnNode test = onlyTest(back);
        AbstractInsnNode value = test == null ? null : origin(operand(test));
        if (value != null
            && isOnlyRead(value, back)
            && idles(back, test)
            && !tested.contains(value)) {
          tested.add(value);
        }
      }
    }
    return tested;
  }

  private static @Nullable JumpInsnNode onlyTest(JumpInsnNode back) {
    JumpInsnNode test = null;
    int length = 0;
    for (AbstractInsnNode at = back; at != back.label; at = at.getPrevious()) {
      if (at.getOpcode() >= 0 && ++length > MAX_INSTRUCTIONS) {
        return null;
      }
      if (at instanceof JumpInsnNode jump && jump.getOpcode() != Opcodes.GOTO) {
        if (test != null) {
          return null;
        }
        test = jump;
      }
    }
    return test;
  }

  /** What comes just before a test may also be a store, as in {@code while (tries++ < 3)}. */
  private static boolean isOnlyRead(AbstractInsnNode value, JumpInsnNode back) {
    if (value instanceof MethodInsnNode call) {
      return ATOMIC_TESTS.contains(call.name);
    }
    if (!(value instanceof FieldInsnNode read) || isStore(read)) {
      return false;
    }
    for (AbstractInsnNode at = back; at != back.label; at = at.getPrevious()) {
      if (at instanceof FieldInsnNode field && isStore(field) && field.name.equals(read.name)) {
        return false;
      }
    }
    return true;
  }

  static boolean isStore(AbstractInsnNode use) {
    return use.getOpcode() == Opcodes.PUTFIELD || use.getOpcode() == Opcodes.PUTSTATIC;
  }

  /**
   * Looks past a cast and a copy into a variable, as in {@code while ((seen = result) == null)}.
   */
  private static @Nullable AbstractInsnNode origin(@Nullable AbstractInsnNode value) {
    AbstractInsnNode at = value;
    if (is(at, Opcodes.ASTORE) || is(at, Opcodes.ISTORE)) {
      at = is(previous(at), Opcodes.DUP) ? previous(previous(at)) : null;
    }
    return is(at, Opcodes.CHECKCAST) ? previous(at) : at;
  }

  private static boolean is(@Nullable AbstractInsnNode instruction, int opcode) {
    return instruction != null && instruction.getOpcode() == opcode;
  }

  private boolean idles(JumpInsnNode back, @Nullable JumpInsnNode test) {
    for (AbstractInsnNode at = back; at != back.label; at = at.getPrevious()) {
      if (at instanceof MethodInsnNode call && pauses.contains(call.name)) {
        return true;
      }
    }
    return Code.next(test) == back;
  }

  /** Of two values that are compared, the flag is taken to be the first. */
  private static @Nullable AbstractInsnNode operand(JumpInsnNode test) {
    AbstractInsnNode last = previous(test);
    if (last == null
        || test.getOpcode() < Opcodes.IF_ICMPEQ
        || test.getOpcode() > Opcodes.IF_ACMPNE) {
      return last;
    }
    boolean plain = last.getOpcode() <= Opcodes.ALOAD || last.getOpcode() == Opcodes.GETSTATIC;
    return plain ? previous(last) : null;
  }

  private static @Nullable AbstractInsnNode previous(@Nullable AbstractInsnNode from) {
    AbstractInsnNode at = from == null ? null : from.getPrevious();
    while (at != null && at.getOpcode() < 0) {
      at = at.getPrevious();
    }
    return at;
  }
}
