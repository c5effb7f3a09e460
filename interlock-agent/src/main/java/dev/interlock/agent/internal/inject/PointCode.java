package dev.interlock.agent.internal.inject;

import static dev.interlock.agent.internal.weave.Code.op;

import dev.interlock.agent.internal.weave.Code;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** The instructions that reach one injected point, through {@code Hooks.injected}. */
final class PointCode {
  private static final String HOOK = "injected";
  private static final String DESCRIPTOR =
      "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/String;I)Ljava/lang/Object;";

  /** By {@link Type#getSort}. */
  private static final String[] BOXES = {
    "Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double"
  };

  private final int point;

  PointCode(int point) {
    this.point = point;
  }

  int number() {
    return point;
  }

  /** Returns whether a call is the agent's, which no target can mean. */
  static boolean isWoven(MethodInsnNode call) {
    return call instanceof Conversion || call.owner.startsWith("java/interlock/");
  }

  /** Returns whether an instruction reaches this point. */
  boolean isHook(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && isWoven(call)
        && call.name.equals(HOOK)
        && call.getPrevious() instanceof LdcInsnNode number
        && number.cst.equals(point);
  }

  /** Returns code that leaves the stack as it is. */
  InsnList pass(boolean hasThis) {
    InsnList code = Code.of(op(Opcodes.ACONST_NULL));
    code.add(exchange(hasThis, null));
    code.add(op(Opcodes.POP));
    return code;
  }

  /** Returns code that may replace the value of this type on top of the stack. */
  InsnList replace(boolean hasThis, Type type) {
    InsnList code = new InsnList();
    if (type.getSort() == Type.VOID) {
      code.add(op(Opcodes.ACONST_NULL));
    } else if (type.getSort() < Type.ARRAY) {
      String descriptor = "(" + type.getDescriptor() + ")L" + box(type) + ";";
      code.add(new Conversion(Opcodes.INVOKESTATIC, box(type), "valueOf", descriptor));
    }
    code.add(exchange(hasThis, type));
    code.add(unbox(type));
    return code;
  }

  /** Returns code that gives back the object on top of the stack, or a result in its place. */
  InsnList exchange(boolean hasThis, @Nullable Type result) {
    return Code.of(
        hasThis ? Code.load(0) : op(Opcodes.ACONST_NULL),
        result == null ? op(Opcodes.ACONST_NULL) : new LdcInsnNode(result.getClassName()),
        new LdcInsnNode(point),
        Code.hook(HOOK, DESCRIPTOR));
  }

  /** Returns code that turns the object on top of the stack into a value of this type. */
  static InsnList unbox(Type type) {
    if (type.getSort() == Type.VOID) {
      return Code.of(op(Opcodes.POP));
    }
    if (type.getSort() >= Type.ARRAY) {
      return Code.of(new TypeInsnNode(Opcodes.CHECKCAST, type.getInternalName()));
    }
    return Code.of(
        new TypeInsnNode(Opcodes.CHECKCAST, box(type)),
        new Conversion(
            Opcodes.INVOKEVIRTUAL,
            box(type),
            type.getClassName() + "Value",
            "()" + type.getDescriptor()));
  }

  private static String box(Type primitive) {
    return "java/lang/" + BOXES[primitive.getSort()];
  }

  /** A call that another injection into the same method must not take for the method's own. */
  private static final class Conversion extends MethodInsnNode {
    Conversion(int opcode, String owner, String name, String descriptor) {
      super(opcode, owner, name, descriptor, false);
    }
  }
}
