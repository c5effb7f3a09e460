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
  private final BitSet selected = new BitSet();

  private ClassWeaver(Woven type, List<Rewrite> rewrites) {
    this.type = type;
    this.rewrites = rewrites.toArray(new Rewrite[0]);
  }

  /** Returns the changed class, or null if nothing in it is of interest. */
  static byte @Nullable [] weave(Woven type, List<Rewrite> rewrites, byte[] original) {
    ClassWeaver weaver = new ClassWeaver(type, rewrites);
    ClassReader reader = new ClassReader(original);
    reader.accept(weaver.new Selection(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    if (weaver.selected.isEmpty()) {
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(weaver.new Rebuild(writer), 0);
    return writer.toByteArray();
  }

  private final class Selection extends ClassVisitor {
    private final MethodVisitor body = new Body();
    private int method = -1;

    Selection() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visit(
        int version,
        int access,
        String name,
        String signature,
        String superName,
        String[] interfaces) {
      type.version = version & 0xffff;
      type.interfaces = List.of(interfaces);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      method++;
      if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0) {
        return null;
      }
      for (Rewrite rewrite : rewrites) {
        if (rewrite.selectsMethod(type, access, name, descriptor)) {
          selected.set(method);
          return null;
        }
      }
      return body;
    }

    private final class Body extends MethodVisitor {
      Body() {
        super(Opcodes.ASM9);
      }

      @Override
      public void visitInsn(int opcode) {
        if (opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT) {
          for (Rewrite rewrite : rewrites) {
            selectIf(rewrite.selectsMonitors());
          }
        }
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean isInterface) {
        for (Rewrite rewrite : rewrites) {
          selectIf(rewrite.selectsCall(owner, name, descriptor));
        }
      }

      private void selectIf(boolean wanted) {
        if (wanted) {
          selected.set(method);
        }
      }
    }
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
