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
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the loops of a class that wait for a flag, as in {@code while (!done) Thread.sleep(10)}.
 * Such a loop is short, pauses or is empty, and makes one test. With a second test, such as a
 * time-out, some schedule gets past it while the flag is still unset.
 */
final class PollingLoops {
  private static final Set<String> PAUSES =
      Set.of("sleep", "yield", "onSpinWait", "park", "parkNanos", "sleepUninterruptibly");
  private static final int NAME_AND_TYPE = 12;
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

  /** Reads the constants alone, since few classes get past this. */
  static boolean mayBeIn(ClassReader reader) {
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

  /** Returns, for each such loop of a method, the instruction that gives what it tests. */
  List<AbstractInsnNode> testedIn(MethodNode method) {
    List<AbstractInsnNode> tested = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof JumpInsnNode back
          && method.instructions.indexOf(back.label) < method.instructions.indexOf(back)) {
        JumpInsnNode test = onlyTest(back);
        AbstractInsnNode value = test == null ? null : operand(test);
        if (value != null && idles(back, test) && !tested.contains(value)) {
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

  private static @Nullable AbstractInsnNode previous(AbstractInsnNode from) {
    AbstractInsnNode at = from.getPrevious();
    while (at != null && at.getOpcode() < 0) {
      at = at.getPrevious();
    }
    return at;
  }
}
