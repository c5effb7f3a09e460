package dev.interlock.check.internal.strip;

import static org.objectweb.asm.Opcodes.*;

import dev.interlock.check.internal.code.Api;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites one class so that it behaves as it does with points off, and mentions none.
 *
 * <p>Each call on a point becomes a call to a small private method of the class itself, with the
 * same operands, so no stack map changes and method references work too. Static fields that hold
 * points go. Wherever else a point was, there is an empty string, under a type that a string has.
 */
public final class PointEraser {
  private static final Map<String, String> STAND_INS =
      Map.of(Api.YIELD_POINT, "java/lang/CharSequence", Api.FAILPOINT, "java/lang/Comparable");
  private static final String PREFIX = "stripped$";
  private static final int NAME_CONSTANT = ACC_PRIVATE | ACC_STATIC | ACC_FINAL;

  private final ClassNode type = new ClassNode();
  private final List<MethodNode> added = new ArrayList<>();
  private final Set<Object> names = new HashSet<>();

  private PointEraser() {}

  /** Returns whether a class file names a point's class, or that of a gate. */
  public static boolean mentionsPoints(byte[] classFile) {
    String text = new String(classFile, StandardCharsets.ISO_8859_1);
    return text.contains(Api.YIELD_POINT)
        || text.contains(Api.GATE)
        || text.contains(Api.FAILPOINT);
  }

  /**
   * Returns the class without its points.
   *
   * @throws IOException if it arms a point or asks for its name, which cannot work without one
   */
  public static byte[] erase(byte[] classFile) throws IOException {
    PointEraser eraser = new PointEraser();
    new ClassReader(classFile).accept(eraser.type, 0);
    return eraser.erase();
  }

  private byte[] erase() throws IOException {
    if (Api.isImplementation(type.name)) {
      throw new IOException(
          "it is part of Interlock; strip a jar before bundling Interlock into it");
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        rewrite(method, instruction);
      }
    }
    type.methods.addAll(added);
    // The compiler has copied a constant into its users, so a private one with a name is now
    // unused.
    type.fields.removeIf(
        field -> (field.access & NAME_CONSTANT) == NAME_CONSTANT && names.contains(field.value));
    type.fields.removeIf(field -> (field.access & ACC_STATIC) != 0 && isPoint(field.desc));
    SimpleRemapper standIns = new SimpleRemapper(ASM9, STAND_INS);
    Set<String> signatures = new HashSet<>();
    for (MethodNode method : type.methods) {
      if (!signatures.add(method.name + standIns.mapMethodDesc(method.desc))) {
        throw new IOException("two methods named " + method.name + " differ only in a point");
      }
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(new ClassRemapper(writer, standIns));
    return writer.toByteArray();
  }

  private void rewrite(MethodNode method, AbstractInsnNode instruction) throws IOException {
    if (instruction instanceof FieldInsnNode field && isPoint(field.desc)) {
      if (field.getOpcode() == GETSTATIC || field.getOpcode() == PUTSTATIC) {
        method.instructions.set(
            field, field.getOpcode() == GETSTATIC ? new LdcInsnNode("") : new InsnNode(POP));
      }
    } else if (instruction instanceof MethodInsnNode call && isPointApi(call.owner)) {
      if (call.name.equals("of") && previous(call) instanceof LdcInsnNode name) {
        names.add(name.cst);
        name.cst = "";
      }
      Handle stub =
          stub(method, call.owner, call.name, call.desc, call.getOpcode() == INVOKESTATIC);
      method.instructions.set(
          call,
          new MethodInsnNode(
              INVOKESTATIC, stub.getOwner(), stub.getName(), stub.getDesc(), stub.isInterface()));
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      for (int i = 0; i < dynamic.bsmArgs.length; i++) {
        if (dynamic.bsmArgs[i] instanceof Handle target && isPointApi(target.getOwner())) {
          boolean isStatic = target.getTag() == H_INVOKESTATIC;
          dynamic.bsmArgs[i] =
              stub(method, target.getOwner(), target.getName(), target.getDesc(), isStatic);
        }
      }
    }
  }

  private static AbstractInsnNode previous(AbstractInsnNode instruction) {
    AbstractInsnNode before = instruction.getPrevious();
    while (before.getOpcode() < 0 && before.getPrevious() != null) {
      before = before.getPrevious();
    }
    return before;
  }

  private Handle stub(
      MethodNode user, String owner, String name, String descriptor, boolean isStatic)
      throws IOException {
    String stubDescriptor = isStatic ? descriptor : "(L" + owner + ";" + descriptor.substring(1);
    if (added.stream()
        .noneMatch(stub -> stub.name.equals(PREFIX + name) && stub.desc.equals(stubDescriptor))) {
      MethodNode stub = new MethodNode(
          ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, PREFIX + name, stubDescriptor, null, null);
      if (!Api.isPoint(owner) || !writeAsIfOff(stub, name, Type.getReturnType(descriptor))) {
        throw new IOException("its method " + user.name + " calls "
            + owner.substring(owner.lastIndexOf('/') + 1) + "." + name
            + ", which needs the point; move that code to the tests");
      }
      stub.visitMaxs(1, Type.getArgumentCount(stubDescriptor));
      added.add(stub);
    }
    return new Handle(
        H_INVOKESTATIC,
        type.name,
        PREFIX + name,
        stubDescriptor,
        (type.access & ACC_INTERFACE) != 0);
  }

  /** Writes what a point's method does while points are off, and returns whether it is known. */
  private static boolean writeAsIfOff(MethodNode stub, String name, Type result) {
    boolean isVoid = result.getSort() == Type.VOID;
    switch (isVoid ? name + " void" : name) {
      case "of", "forInstance" -> stub.visitLdcInsn("");
      case "after" -> stub.visitVarInsn(ALOAD, 1);
      case "hit" ->
        callStatic(stub, "java/util/Optional", "empty", Type.getMethodDescriptor(result));
      case "pass" -> {
        stub.visitInsn(ACONST_NULL);
        callStatic(
            stub,
            "java/util/concurrent/CompletableFuture",
            "completedFuture",
            "(Ljava/lang/Object;)Ljava/util/concurrent/CompletableFuture;");
      }
      case "pass void" -> {
        stub.visitVarInsn(ALOAD, 2);
        stub.visitMethodInsn(INVOKEINTERFACE, "java/lang/Runnable", "run", "()V", true);
      }
      case "block void", "hit void", "hitOrThrow void" -> {}
      default -> {
        return false;
      }
    }
    stub.visitInsn(isVoid ? RETURN : ARETURN);
    return true;
  }

  private static void callStatic(MethodNode stub, String owner, String name, String descriptor) {
    stub.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
  }

  private static boolean isPointApi(String owner) {
    return Api.isPoint(owner)
        || owner.startsWith(Api.GATE)
        || owner.startsWith(Api.FAILPOINT + "$");
  }

  private static boolean isPoint(String descriptor) {
    return descriptor.startsWith("L") && Api.isPoint(Type.getType(descriptor).getInternalName());
  }
}
