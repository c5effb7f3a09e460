package dev.interlock.check.internal.code;

import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Fails on a damaged descriptor while its file can be named, and not later in some rule. */
final class Descriptors {
  private Descriptors() {}

  static void require(ClassNode node) {
    node.fields.forEach(field -> ofField(field.desc));
    for (MethodNode method : node.methods) {
      ofMethod(method.desc);
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call) {
          ofMethod(call.desc);
        } else if (instruction instanceof FieldInsnNode access) {
          ofField(access.desc);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
          ofDynamic(dynamic);
        }
      }
    }
  }

  private static void ofDynamic(InvokeDynamicInsnNode dynamic) {
    ofMethod(dynamic.desc);
    if (dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
      ofMethod(((Type) dynamic.bsmArgs[0]).getDescriptor());
      ofMethod(((Handle) dynamic.bsmArgs[1]).getDesc());
    }
  }

  private static void ofField(String descriptor) {
    requireEnd(descriptor, endOfType(descriptor, 0));
  }

  private static void ofMethod(String descriptor) {
    int at = descriptor.charAt(0) == '(' ? 1 : descriptor.length();
    while (descriptor.charAt(at) != ')') {
      at = endOfType(descriptor, at);
    }
    requireEnd(
        descriptor, descriptor.charAt(at + 1) == 'V' ? at + 2 : endOfType(descriptor, at + 1));
  }

  private static int endOfType(String descriptor, int start) {
    int at = start;
    while (descriptor.charAt(at) == '[') {
      at++;
    }
    char sort = descriptor.charAt(at);
    int last = sort == 'L' ? descriptor.indexOf(';', at + 2) : at;
    if (last < 0 || "LZBCSIJFD".indexOf(sort) < 0) {
      throw damaged();
    }
    return last + 1;
  }

  private static void requireEnd(String descriptor, int end) {
    if (end != descriptor.length()) {
      throw damaged();
    }
  }

  private static IllegalArgumentException damaged() {
    return new IllegalArgumentException("a descriptor is damaged");
  }
}
