package dev.interlock.agent.internal.weave;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the synchronized methods that can neither take another lock nor wait nor loop, such as
 * getters. Nothing nests under their monitor and nothing hangs in them, so their hold needs no
 * record.
 */
final class Leaves {
  /** Their methods run none of the host's code, unless they are given one of its objects. */
  private static final Set<String> PLAIN_CLASSES = Set.of(
      "java/lang/AbstractStringBuilder",
      "java/lang/Math",
      "java/lang/String",
      "java/lang/StringBuilder",
      "java/lang/StringLatin1",
      "java/lang/StringUTF16");

  private static final Set<String> PLAIN_METHODS = Set.of(
      "java/lang/System.arraycopy",
      "java/lang/System.currentTimeMillis",
      "java/lang/System.nanoTime");

  private Leaves() {}

  static boolean isLeaf(Woven type, MethodNode method) {
    if (type.name().equals("java/lang/StringBuffer")) {
      return takesPlainValues(method.desc);
    }
    for (AbstractInsnNode instruction : method.instructions) {
      if (!isPlain(type, method, instruction)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPlain(Woven type, MethodNode method, AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return PLAIN_CLASSES.contains(call.owner)
          ? takesPlainValues(call.desc)
          : PLAIN_METHODS.contains(call.owner + "." + call.name);
    }
    if (instruction instanceof JumpInsnNode jump) {
      return method.instructions.indexOf(jump.label) > method.instructions.indexOf(jump);
    }
    return switch (instruction.getOpcode()) {
      // Another class's field may set off its initialiser.
      case Opcodes.GETSTATIC, Opcodes.PUTSTATIC ->
        ((FieldInsnNode) instruction).owner.equals(type.name());
      case Opcodes.INVOKEDYNAMIC, Opcodes.MONITORENTER, Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH ->
        false;
      default -> true;
    };
  }

  private static boolean takesPlainValues(String descriptor) {
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      Type value = parameter.getSort() == Type.ARRAY ? parameter.getElementType() : parameter;
      if (value.getSort() == Type.OBJECT && !value.getInternalName().equals("java/lang/String")) {
        return false;
      }
    }
    return true;
  }
}
