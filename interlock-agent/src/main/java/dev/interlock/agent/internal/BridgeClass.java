package dev.interlock.agent.internal;

import java.io.IOException;
import java.io.InputStream;
import java.security.ProtectionDomain;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Defines the bridge in the boot loader. */
final class BridgeClass {
  private static final String NAME = "java.interlock.Hooks";

  private BridgeClass() {}

  /** Returns the bridge, if an agent has defined it. */
  static @Nullable Class<?> find() {
    try {
      return Class.forName(NAME, false, null);
    } catch (ClassNotFoundException first) {
      return null;
    }
  }

  static Class<?> define() throws IOException, ReflectiveOperationException {
    byte[] bytes;
    try (InputStream in =
        BridgeClass.class.getClassLoader().getResourceAsStream("java/interlock/Hooks.class")) {
      bytes = withJitHints(Objects.requireNonNull(in).readAllBytes());
    }
    Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
    return (Class<?>) unsafe
        .getMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ClassLoader.class,
            ProtectionDomain.class)
        .invoke(
            unsafe.getMethod("getUnsafe").invoke(null), NAME, bytes, 0, bytes.length, null, null);
  }

  /** HotSpot honours these annotations in the boot loader's classes, but javac hides them. */
  private static byte[] withJitHints(byte[] compiled) {
    ClassNode bridge = new ClassNode();
    new ClassReader(compiled).accept(bridge, 0);
    for (FieldNode field : bridge.fields) {
      field.visitAnnotation("Ljdk/internal/vm/annotation/Stable;", true);
    }
    for (MethodNode method : bridge.methods) {
      if ((method.access & Opcodes.ACC_PRIVATE) != 0) {
        method.visitAnnotation("Ljdk/internal/vm/annotation/DontInline;", true);
      }
    }
    ClassWriter writer = new ClassWriter(0);
    bridge.accept(writer);
    return writer.toByteArray();
  }
}
