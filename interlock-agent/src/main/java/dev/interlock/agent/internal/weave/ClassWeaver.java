package dev.interlock.agent.internal.weave;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/**
 * Applies rewrites to one class, in two passes: a quick one that selects methods, and for the few
 * classes that have any, one that rebuilds those and copies the rest byte for byte.
 */
final class ClassWeaver {
  private final Woven type;
  private final Rewrite[] rewrites;
  private final BitSet selected;

  private ClassWeaver(Woven type, Rewrite[] rewrites, BitSet selected) {
    this.type = type;
    this.rewrites = rewrites;
    this.selected = selected;
  }

  /** Returns the changed class, or null if nothing in it is of interest. */
  static byte @Nullable [] weave(Woven type, List<Rewrite> covering, byte[] original) {
    Rewrite[] rewrites = covering.toArray(new Rewrite[0]);
    ClassReader reader = new ClassReader(original);
    BitSet selected = new MethodScan(reader, original, type, rewrites).select();
    if (selected.isEmpty()) {
      return null;
    }
    ClassWeaver weaver = new ClassWeaver(type, rewrites, selected);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(weaver.new Rebuild(writer), 0);
    return writer.toByteArray();
  }

  private final class Rebuild extends ClassVisitor {
    private int method = -1;

    Rebuild(ClassWriter writer) {
      super(Opcodes.ASM9, writer);
    }

    @Override
    public void visitSource(String source, String debug) {
      type.sourceFile = source;
      super.visitSource(source, debug);
    }

    @Override
    public void visitInnerClass(String name, String outerName, String innerName, int access) {
      type.hasNestmates |= name.startsWith(type.topLevel() + "$");
      super.visitInnerClass(name, outerName, innerName, access);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (!selected.get(++method)) {
        return out;
      }
      return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, exceptions) {
        @Override
        public void visitEnd() {
          for (Rewrite rewrite : rewrites) {
            rewrite.apply(type, this);
          }
          maxStack += Code.EXTRA_STACK;
          accept(out);
        }
      };
    }
  }
}
